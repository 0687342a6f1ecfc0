import type { Bound } from '../bind/bound.ts';

/**
 * UdonSharp works the right side of an assignment out in the local or the own field itself. That shows where it writes
 * there before it has finished reading: `n = n++` does step `n`, and `a = b ?? a` gives `b` even if that is null.
 */
export function workedOutIn(target: Bound, value: Bound): Bound {
  const slot = slotOf(target);
  if (!slot) return value;
  if (value.kind === 'update' && slotOf(value.target) === slot) return { ...value, givesOld: false };
  if (value.kind === 'conditional')
    return { ...value, whenTrue: workedOutIn(target, value.whenTrue), whenFalse: workedOutIn(target, value.whenFalse) };
  if (value.kind !== 'shortCircuit' || value.operator !== '??') return value;
  const left: Bound = { kind: 'assign', span: value.left.span, type: target.type, target, value: value.left };
  return { ...value, left, right: workedOutIn(target, value.right) };
}

function slotOf(value: Bound): object | undefined {
  if (value.kind === 'local') return value.local;
  return value.kind === 'field' && value.receiver.kind === 'this' ? value.field : undefined;
}
