import type { BoundOf } from '../../bind/bound.ts';
import { Types } from '../../symbols/known-types.ts';
import { isByRef } from '../../symbols/members.ts';
import { at, type Finding, nameOf, warnIf } from '../finding.ts';
import { type Call, isLog, type Routine, type Use, type Write } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { isNull, variableOf, withoutCasts } from '../model/values.ts';

/** Their methods that give a value change nothing. */
const PURE_TYPES =
  /^(System\.(String|Math|DateTime|TimeSpan)|UnityEngine\.(Mathf|Vector[234](Int)?|Quaternion|Color))$/;

/** SEM-6. */
export function* discardedResult(script: Script): Iterable<Finding> {
  for (const { discards, calls, writes } of script.own) {
    const idle = writes.find(isSelfAssignment);
    if (idle) {
      const message =
        'This assigns a variable to itself, so it has no effect. One side was meant to be something else.';
      yield { ...at(idle), rule: 'discarded-result', message };
    }
    // A run of such lines is one misunderstanding, and is reported at its first.
    let isInRun = false;
    for (const discard of discards) {
      const message = faultOf(discard.node) ?? ownQueryIn(script, discard);
      // Udon cannot throw, so some scripts log an error and then halt with a Substring that is out of range.
      const mayHalt =
        discard.node.method.name === 'Substring' &&
        calls.some((call) => isLog(call) && call.guard && call.guard === discard.guard);
      // Tidying that is lost matters only if the text has spaces to lose.
      const isTidying = discard.node.method.name.startsWith('Trim');
      if (message && !isInRun)
        yield {
          ...at(discard),
          ...warnIf(!mayHalt && !isTidying && !discard.node.method.origin),
          rule: 'discarded-result',
          message,
        };
      isInRun = message !== undefined;
    }
  }
}

function isSelfAssignment({ target, value }: Write): boolean {
  // `value = value` is a way to write a setter that does nothing.
  if (value?.kind !== target.kind || variableOf(target)?.name === 'value') return false;
  return variableOf(target) !== undefined && variableOf(target) === variableOf(value);
}

/** A method of the script that answers yes or no, and sets or does nothing on the way. */
function ownQueryIn(script: Script, { routine, node }: Use<'call'>): string | undefined {
  const { method } = node;
  if (!method.origin || method.isVirtual || method.type !== Types.bool || method.parameters.some(isByRef))
    return undefined;
  const asked = script.linksFrom(routine).flatMap(({ call, to }) => (call.span === node.span ? to : []));
  const onlyAsks = ({ method: called }: Call): boolean =>
    !called.origin &&
    called.type !== Types.void &&
    (/^(get_|op_)/.test(called.name) || called.owner.name === 'Physics' || PURE_TYPES.test(called.owner.fullName));
  const isQuery = ({ writes, calls }: Routine): boolean =>
    writes.every(({ target }) => target.kind === 'local') && calls.length > 0 && calls.every(onlyAsks);
  return asked.length > 0 && asked.every(isQuery)
    ? `${method.name} only gives an answer and changes nothing, so this line has no effect. Use its result.`
    : undefined;
}

function faultOf({ method, receiver }: BoundOf<'call'>): string | undefined {
  if (!PURE_TYPES.test(method.owner.fullName) || method.parameters.some(isByRef)) return undefined;
  // A call on null is a way to halt on purpose.
  if (receiver && isNull(withoutCasts(receiver))) return undefined;
  if (method.type !== Types.void)
    return `${method.name} gives a new value and changes nothing, so this line has no effect. Assign its result.`;
  if (receiver?.kind !== 'property' || !receiver.type.isValueType) return undefined;
  const name = nameOf(receiver.property);
  return `${method.name} changes only a copy of ${name}, so this line has no effect. Assign the new value to ${name}.`;
}
