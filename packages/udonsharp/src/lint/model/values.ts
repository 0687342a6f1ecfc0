/* Questions about one expression. */
import type { Bound, Local } from '../../bind/bound.ts';
import { childrenOf } from '../../bind/children.ts';
import type { FieldSymbol, Member } from '../../symbols/members.ts';

export type Variable = Local | FieldSymbol;

export function withoutCasts(value: Bound): Bound {
  return value.kind === 'convert' ? withoutCasts(value.operand) : value;
}

export function isThis(value: Bound | undefined): boolean {
  return value !== undefined && withoutCasts(value).kind === 'this';
}

export function isNull(value: Bound | undefined): boolean {
  return value?.kind === 'constant' && value.value === null;
}

export function contains(value: Bound, test: (part: Bound) => boolean): boolean {
  return test(value) || childrenOf(value).some((child) => contains(child, test));
}

/** The local, or the behaviour's own field, that the value is. */
export function variableOf(value: Bound): Variable | undefined {
  const bare = withoutCasts(value);
  if (bare.kind === 'local') return bare.local;
  return bare.kind === 'field' && bare.receiver.kind === 'this' ? bare.field : undefined;
}

/** As `variableOf`, but `position.x` gives `position` too. */
export function wholeVariableOf(value: Bound): Variable | undefined {
  return variableOf(value.kind === 'property' && value.receiver?.type.isValueType ? value.receiver : value);
}

export function reads(value: Bound, variable: Variable): boolean {
  return contains(value, (part) => part.kind !== 'convert' && variableOf(part) === variable);
}

/** The behaviour's own field that changes when `target` is assigned: also for `scores[0]` and `position.x`. */
export function fieldBehind(target: Bound): FieldSymbol | undefined {
  if (target.kind === 'element') return fieldBehind(target.array);
  if (target.kind === 'property') return target.receiver?.type.isValueType ? fieldBehind(target.receiver) : undefined;
  return target.kind === 'field' && target.receiver.kind === 'this' ? target.field : undefined;
}

export function memberOf(value: Bound): Member | undefined {
  if (value.kind === 'call') return value.method;
  if (value.kind === 'property') return value.property;
  return value.kind === 'field' ? value.field : undefined;
}

/** Whether it is this member of Unity, VRChat or .NET. `type` is without its namespace. */
export function isApi(member: Member | undefined, type: string, name: string): boolean {
  return member?.name === name && !member.origin && member.owner.name === type;
}

export function isPlayerId(value: Bound): boolean {
  return isApi(memberOf(value), 'VRCPlayerApi', 'playerId');
}

/** Each counts from when its own client started. */
const LOCAL_CLOCK = /^(time|fixedTime|unscaledTime|realtimeSinceStartup|timeSinceLevelLoad)(AsDouble)?$/;

export function isClock(value: Bound): boolean {
  const member = memberOf(value);
  return member?.owner.fullName === 'UnityEngine.Time' && LOCAL_CLOCK.test(member.name);
}

/** `i < lamps.Length`. */
export function isLoopBound(condition: Bound): boolean {
  if (condition.kind !== 'binary' || !condition.operator.startsWith('<')) return false;
  return /^(Length|childCount)$/.test(memberOf(condition.right)?.name ?? '');
}

/** The value that a condition compares with null or tests as an object, and whether true means that it is there. */
export function nullTestIn(condition: Bound): { subject: Bound; meansPresent: boolean } | undefined {
  if (condition.kind === 'binary') {
    const subject = otherThanNull(condition.left, condition.right);
    return subject && { subject, meansPresent: condition.operator === '!=' };
  }
  if (condition.kind !== 'call' || condition.method.origin) return undefined;
  const { method, receiver, args } = condition;
  const [first = receiver, second] = args;
  if (!first) return undefined;
  if (method.name === 'IsValid' || method.name === 'op_Implicit') return { subject: first, meansPresent: true };
  const subject = second && /^op_(Ine|E)quality$/.test(method.name) ? otherThanNull(first, second) : undefined;
  return subject && { subject, meansPresent: method.name === 'op_Inequality' };
}

function otherThanNull(a: Bound, b: Bound): Bound | undefined {
  if (isNull(withoutCasts(b))) return a;
  return isNull(withoutCasts(a)) ? b : undefined;
}
