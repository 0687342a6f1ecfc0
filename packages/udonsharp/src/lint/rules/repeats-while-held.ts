import type { Bound } from '../../bind/bound.ts';
import { at, type Finding, textOf } from '../finding.ts';
import { frameStartsOf } from '../model/frames.ts';
import { holdsForLong } from '../model/lasting.ts';
import { type Guard, isGuarded, type Write } from '../model/routine.ts';
import { isImmediate, type Script } from '../model/script.ts';
import { memberOf, reads, variableOf } from '../model/values.ts';

const HELD = /^Get(Key|Button|MouseButton)$/;

export function* repeatsWhileHeld(script: Script): Iterable<Finding> {
  const reached = script.reachedFrom(
    frameStartsOf(script),
    (link) => isImmediate(link) && !isGuarded(link.call, isPress),
  );
  for (const { writes, method } of reached.keys()) {
    for (const flip of writes.filter(isFlip)) {
      const { guard } = flip;
      const key = guard?.holds ? guard.condition : undefined;
      if (key?.kind !== 'call' || key.method.owner.name !== 'Input' || !HELD.test(key.method.name)) continue;
      // A flag or a timer that the method keeps may let only the first frame through.
      const mayLatch = (outer: Guard): boolean =>
        isPress(outer) ||
        (!holdsForLong(outer, () => false) && writes.some(({ target }) => isReadBy(outer.condition, target)));
      if (isGuarded({ ...flip, guard: guard?.outer }, mayLatch)) continue;
      yield {
        ...at(flip),
        rule: 'repeats-while-held',
        message: `${key.method.name} is true in every frame for as long as the key is held, so ${textOf(method, flip.target.span)} flips many times, and ends up either way. Use ${key.method.name}Down.`,
      };
    }
  }
}

function isFlip({ target, value }: Write): boolean {
  const flag = target.kind === 'field' ? variableOf(target) : undefined;
  return flag !== undefined && value?.kind === 'unary' && value.operator === '!' && variableOf(value.operand) === flag;
}

function isPress({ condition, holds }: Guard): boolean {
  return holds === true && /^Get\w+(Down|Up)$/.test(memberOf(condition)?.name ?? '');
}

function isReadBy(condition: Bound, target: Bound): boolean {
  const variable = variableOf(target);
  return variable !== undefined && reads(condition, variable);
}
