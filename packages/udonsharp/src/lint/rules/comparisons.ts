/* The faults of `constant-condition` that lie within one expression. */
import type { Bound, BoundOf } from '../../bind/bound.ts';
import { childrenOf } from '../../bind/children.ts';
import { Types } from '../../symbols/known-types.ts';
import { textOf } from '../finding.ts';
import type { Routine } from '../model/routine.ts';
import { contains, isApi, memberOf, withoutCasts } from '../model/values.ts';

export function faultIn(routine: Routine, condition: Bound): string | undefined {
  const text = (value: Bound): string => textOf(routine.method, value.span);
  if (condition.kind === 'assign' && condition.value.kind === 'constant')
    return `This assigns ${text(condition.target)}, so the condition is always ${condition.value.value}. Compare with "==".`;
  if (condition.kind === 'binary' && /^([=!<>]=|[<>])$/.test(condition.operator)) {
    // A float differs from itself when it is NaN.
    const mayBeNaN = condition.left.type === Types.float || condition.left.type === Types.double;
    if (isQuaternionAsAngle(condition))
      return `A quaternion's x, y and z lie between -1 and 1 and are no angles, so "${text(condition)}" never changes. Read eulerAngles.`;
    if (
      isApi(memberOf(condition.left), 'GameObject', 'layer') &&
      isApi(memberOf(condition.right), 'LayerMask', 'GetMask')
    )
      return "This compares a layer's number with a mask, which holds one bit for each layer. Use LayerMask.NameToLayer.";
    return !mayBeNaN && isSame(routine, condition.left, condition.right)
      ? `This compares ${text(condition.left)} with itself. One side was meant to be something else.`
      : undefined;
  }
  if (condition.kind !== 'shortCircuit' && condition.kind !== 'unary') return undefined;
  const inner = childrenOf(condition).flatMap((operand) => faultIn(routine, operand) ?? []);
  return inner[0] ?? (condition.kind === 'shortCircuit' ? clashIn(routine, condition) : undefined);
}

/** The binder has worked it out already, so only its text shows it. */
export function isNullTestOfValue({ method }: Routine, { kind, span }: Bound): boolean {
  return kind === 'constant' && /^[^"]*[\w)]\s*[=!]=\s*null\b/.test(textOf(method, span));
}

function isQuaternionAsAngle({ left, right }: BoundOf<'binary'>): boolean {
  const part = withoutCasts(left);
  const isPart =
    part.kind === 'property' && part.receiver?.type.name === 'Quaternion' && /^[xyz]$/.test(part.property.name);
  return isPart && right.kind === 'constant' && Math.abs(Number(right.value)) > 1;
}

/** `a != 1 || a != 2`, and `a == 1 && a == 2`. */
function clashIn(routine: Routine, { operator, left, right }: BoundOf<'shortCircuit'>): string | undefined {
  const last = left.kind === 'shortCircuit' && left.operator === operator ? left.right : left;
  if (last.kind !== 'binary' || right.kind !== 'binary' || operator === '??') return undefined;
  const [one, other] = [last.right, right.right];
  const comparison = operator === '||' ? '!=' : '==';
  if (one.kind !== 'constant' || other.kind !== 'constant' || one.value === other.value) return undefined;
  if (last.operator !== comparison || right.operator !== comparison || !isSame(routine, last.left, right.left))
    return undefined;
  const subject = textOf(routine.method, last.left.span);
  return `${subject} cannot equal both values, so this is always ${operator === '||'}. Use "${operator === '||' ? '&&' : '||'}".`;
}

export function isSame({ method }: Routine, a: Bound, b: Bound): boolean {
  if (a.kind === 'constant' || a.kind !== b.kind || a.span.end - a.span.start !== b.span.end - b.span.start)
    return false;
  if (textOf(method, a.span) !== textOf(method, b.span)) return false;
  const mayVary = (part: Bound): boolean =>
    part.kind === 'update' ||
    part.kind === 'assign' ||
    (part.kind === 'call' && (part.method.origin !== undefined || /Random/.test(part.method.owner.name))) ||
    (part.kind === 'property' && part.property.owner.name === 'Random');
  return !contains(a, mayVary);
}
