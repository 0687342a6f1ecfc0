import type { Bound } from '../../bind/bound.ts';
import { at, type Finding, textOf } from '../finding.ts';
import { writesOf } from '../model/flow.ts';
import { frameStartsOf } from '../model/frames.ts';
import { holdsForLong } from '../model/lasting.ts';
import { type Guard, isGuarded, type Write } from '../model/routine.ts';
import { isImmediate, type Script } from '../model/script.ts';
import { contains, memberOf, variableOf } from '../model/values.ts';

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
      if (mayBeLatched(script, flip)) continue;
      yield {
        ...at(flip),
        rule: 'repeats-while-held',
        message: `${key.method.name} is true in every frame for as long as the key is held, so ${textOf(method, flip.target.span)} flips many times, and ends up either way. Use ${key.method.name}Down.`,
      };
    }
  }
}

/** A condition on the way reads a flag or a timer that is set from here, and may let only the first frame through. */
function mayBeLatched(script: Script, flip: Write): boolean {
  const { routine } = flip;
  const setting = [
    ...script.reachedFrom([routine], (link) => link.call.routine !== routine || link.call.guard === flip.guard).keys(),
  ];
  const isSet = (part: Bound): boolean => {
    const variable = variableOf(part);
    return variable !== undefined && setting.some((setter) => writesOf(setter, variable).length > 0);
  };
  const latches = (guard: Guard): boolean =>
    isPress(guard) || (!holdsForLong(guard, () => false) && contains(guard.condition, isSet));
  const way = [{ ...flip, guard: flip.guard?.outer }, ...script.linksTo(routine).map(({ call }) => call)];
  return way.some((site) => isGuarded(site, latches));
}

function isFlip({ target, value }: Write): boolean {
  const flag = target.kind === 'field' ? variableOf(target) : undefined;
  return flag !== undefined && value?.kind === 'unary' && value.operator === '!' && variableOf(value.operand) === flag;
}

function isPress({ condition, holds }: Guard): boolean {
  return holds === true && /^Get\w+(Down|Up)$/.test(memberOf(condition)?.name ?? '');
}
