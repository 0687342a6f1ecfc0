import { at, type Finding, textOf } from '../finding.ts';
import { type Call, covers, type Guard, isGuarded, isLog, type Routine, type Site } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { type Dereference, dereferencesIn } from '../model/uses.ts';
import { nullTestIn, type Variable, variableOf } from '../model/values.ts';

/** ERR-1. */
export function* nullUsed({ own }: Script): Iterable<Finding> {
  for (const routine of own) {
    const use = dereferencesIn(routine).find(({ site, variable }) => site.guard && isKnownNull(site, variable));
    const unstopped = use ? undefined : usedAfterHandling(routine);
    if (unstopped) {
      const message = `The "if" before this handles a missing ${unstopped.variable.name} and goes on, so this halts the behaviour. Add a "return" or an "else".`;
      yield { ...at(unstopped.site), rule: 'null-used', message };
    }
    if (!use) continue;
    yield {
      ...at(use.site),
      rule: 'null-used',
      message: `A test before this has found ${use.variable.name} to be null, so "${textOf(routine.method, use.site.span).slice(0, 60)}" halts the behaviour. Check the test's "==", "!=", "&&" or "||".`,
    };
  }
}

/** `if (door == null) Retry(); door.Open();`, where the branch has no way to fill it. One that only logs explains the halt. */
function usedAfterHandling(routine: Routine): Dereference | undefined {
  for (const choice of routine.choices) {
    const {
      branches: [only, another],
      otherwise,
    } = choice.node;
    const tested = only?.condition.kind === 'unary' ? only.condition.operand : only?.condition;
    const test = only && tested && !another && !otherwise ? nullTestIn(tested) : undefined;
    if (!only || !test || test.meansPresent === (tested === only.condition)) continue;
    const isInside = ({ span }: Site): boolean => covers(only.body.span, span);
    const inside = routine.calls.filter(isInside);
    const isLater = ({ method }: Call): boolean => method.name.startsWith('SendCustomEventDelayed');
    if (!inside.some(isLater) || !inside.every((call) => isLater(call) || isLog(call)) || routine.writes.some(isInside))
      continue;
    const use = dereferencesIn(routine).find(
      ({ site, variable }) => variable === variableOf(test.subject) && site.span.start > choice.span.end,
    );
    if (use && use.site.guard === choice.guard) return use;
  }
  return undefined;
}

function isKnownNull(use: Site, variable: Variable): boolean {
  const { routine } = use;
  const findsNull = ({ condition, holds }: Guard): boolean => {
    const test = holds === undefined ? undefined : nullTestIn(condition);
    if (!test || test.meansPresent === holds || variableOf(test.subject) !== variable) return false;
    const isBetween = ({ span }: Site): boolean => span.start >= condition.span.end && span.start <= use.span.start;
    // A method of the script, or an event, may fill a field.
    const mayFill = routine.calls.some(
      (call) => call !== use && isBetween(call) && (call.method.origin || call.method.name.startsWith('SendCustom')),
    );
    const isSet = routine.writes.some((write) => isBetween(write) && variableOf(write.target) === variable);
    return !isSet && !(mayFill && 'kind' in variable);
  };
  return isGuarded(use, findsNull);
}
