import { type Bound, type BoundOf, constant } from '../bind/bound.ts';
import { childrenOf } from '../bind/children.ts';
import { Types } from '../symbols/known-types.ts';

/**
 * UdonSharp works the right side of an assignment out in the local or the own field itself. That shows where it writes
 * there before it has finished reading: `n = n++` does step `n`, `a = b ?? a` gives `b` even if that is null, and the
 * items of `a = new[] { a[1], a[0] }` read the new array.
 */
export function workedOutIn(target: Bound, value: Bound): Bound {
  const slot = slotOf(target);
  if (!slot) return value;
  if (value.kind === 'update' && slotOf(value.target) === slot) return { ...value, givesOld: false };
  if (value.kind === 'convert' && value.conversion === 'retype')
    return { ...value, operand: workedOutIn(target, value.operand) };
  if (value.kind === 'conditional')
    return { ...value, whenTrue: workedOutIn(target, value.whenTrue), whenFalse: workedOutIn(target, value.whenFalse) };
  if (value.kind === 'newArray' && value.items.some((item) => mayRead(item, target))) return filledIn(target, value);
  if (value.kind !== 'shortCircuit' || value.operator !== '??') return value;
  return { ...value, left: assignment(target, value.left), right: workedOutIn(target, value.right) };
}

function filledIn(target: Bound, made: BoundOf<'newArray'>): Bound {
  const { span, type, items } = made;
  const array: Bound = { ...target, type };
  const stores = items.map((item, at) =>
    assignment(
      { kind: 'element', span: item.span, type: item.type, array, index: constant(span, Types.int, at) },
      item,
    ),
  );
  return {
    kind: 'sequence',
    span,
    type,
    steps: [assignment(target, { ...made, items: [] }), ...stores],
    result: array,
  };
}

function assignment(target: Bound, value: Bound): Bound {
  return { kind: 'assign', span: value.span, type: target.type, target, value };
}

/** A script's method or property may read a field. */
function mayRead(value: Bound, target: Bound): boolean {
  const member = value.kind === 'call' ? value.method : value.kind === 'property' ? value.property : undefined;
  if (slotOf(value) === slotOf(target) || (target.kind === 'field' && member?.origin)) return true;
  return childrenOf(value).some((child) => mayRead(child, target));
}

function slotOf(value: Bound): object | undefined {
  if (value.kind === 'local') return value.local;
  return value.kind === 'field' && value.receiver.kind === 'this' ? value.field : undefined;
}
