import { initialiserOf } from '../../bind/bodies.ts';
import { isSerialized } from '../../check/behaviour-facts.ts';
import { at, type Finding, textOf } from '../finding.ts';
import { writesOf } from '../model/flow.ts';
import { type Call, covers, type Guard, isGuarded, isLog, type Routine, type Site } from '../model/routine.ts';
import { ACTION_EVENT, type Script, START_EVENTS } from '../model/script.ts';
import { type Dereference, dereferencesIn } from '../model/uses.ts';
import { isNull, nullTestIn, type Variable, variableOf } from '../model/values.ts';

const NULL_TESTS = new Set(['IsValid', 'op_Implicit', 'op_Equality', 'op_Inequality']);

/** ERR-1. */
export function* nullUsed(script: Script): Iterable<Finding> {
  yield* testedByTwinOnly(script);
  for (const routine of script.own) {
    const tested = nullTestedIn(routine);
    const use =
      tested.size > 0
        ? dereferencesIn(routine).find(({ site, variable }) => tested.has(variable) && isKnownNull(site, variable))
        : undefined;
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

function nullTestedIn({ calls, operations }: Routine): Set<Variable> {
  const compared = operations.flatMap(({ node }) => nullTestIn(node)?.subject ?? []);
  const asked = calls
    .filter(({ method }) => NULL_TESTS.has(method.name))
    .flatMap(({ receiver, args }) => (receiver ? [receiver] : args));
  return new Set([...compared, ...asked].flatMap((value) => variableOf(value) ?? []));
}

/** A field starts as null, one button's method leaves while it is, and another's uses it at once. */
function* testedByTwinOnly(script: Script): Iterable<Finding> {
  const leavesIfNull = ({ returns: [first] }: Routine): Variable | undefined => {
    const test = first?.guard && !first.guard.outer ? nullTestIn(first.guard.condition) : undefined;
    return test && test.meansPresent !== first?.guard?.holds ? variableOf(test.subject) : undefined;
  };
  const buttons = script.own.filter(({ event, method }) =>
    event ? ACTION_EVENT.test(event) : method.access === 'public' && method.parameters.length === 0,
  );
  for (const field of new Set(buttons.map(leavesIfNull))) {
    if (!field || !('kind' in field) || isSerialized(field)) continue;
    if (field.initialiser && !isNull(initialiserOf(field)?.value)) continue;
    const atStart = script.reachedFrom(script.handlers(...START_EVENTS));
    if (script.writesTo(field).some(({ routine }) => atStart.has(routine))) continue;
    const twin = buttons.find((routine) => leavesIfNull(routine) === field && script.isRoot(routine));
    const use =
      twin &&
      buttons
        .filter((routine) => !routine.event === !twin.event && script.linksTo(routine).length === 0)
        .flatMap((routine) => dereferencesIn(routine).slice(0, 1))
        .find(
          ({ site, variable }) => variable === field && !site.guard && comesFirst(site) && script.isRoot(site.routine),
        );
    if (!use) continue;
    const message = `${field.name} starts as null. ${twin.method.name} tests that and ${use.site.routine.method.name} does not, so this halts the behaviour if it comes first. Test it here too.`;
    yield { ...at(use.site), rule: 'null-used', message };
  }
}

/** Nothing before it can have set a field. */
function comesFirst({ routine: { calls, writes }, order, span }: Site): boolean {
  const isBefore = (site: Site): boolean => site.order < order && !covers(site.span, span);
  return (
    !writes.some(isBefore) &&
    calls.filter(isBefore).every(({ method }) => !method.origin && !method.name.startsWith('SendCustom'))
  );
}

/** `if (door == null) Retry(); door.Open();`, where the branch has no way to fill it. One that only logs explains the halt. */
function usedAfterHandling(routine: Routine): Dereference | undefined {
  const isLater = ({ method }: Call): boolean => method.name.startsWith('SendCustomEventDelayed');
  for (const choice of routine.calls.some(isLater) ? routine.choices : []) {
    const {
      branches: [only, another],
      otherwise,
    } = choice.node;
    const tested = only?.condition.kind === 'unary' ? only.condition.operand : only?.condition;
    const test = only && tested && !another && !otherwise ? nullTestIn(tested) : undefined;
    if (!only || !test || test.meansPresent === (tested === only.condition)) continue;
    const isInside = ({ span }: Site): boolean => covers(only.body.span, span);
    const inside = routine.calls.filter(isInside);
    if (!inside.some(isLater) || !inside.every((call) => isLater(call) || isLog(call)) || routine.writes.some(isInside))
      continue;
    const use = dereferencesIn(routine).find(
      ({ site, variable }) => variable === variableOf(test.subject) && site.span.start > choice.span.end,
    );
    if (!use || use.site.guard !== choice.guard) continue;
    const isFilled = writesOf(routine, use.variable).some(
      ({ order, target }) => order > choice.order && order < use.site.order && variableOf(target),
    );
    if (!isFilled) return use;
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
