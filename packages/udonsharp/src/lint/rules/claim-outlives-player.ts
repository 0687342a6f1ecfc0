import type { Bound } from '../../bind/bound.ts';
import type { FieldSymbol } from '../../symbols/members.ts';
import { at, type Finding, nameOf, onPlayerObject, warnUnless } from '../finding.ts';
import { mayBePlayerObject } from '../model/networking.ts';
import { type Guard, isGuarded } from '../model/routine.ts';
import { HANDOVER_EVENTS, type Script } from '../model/script.ts';
import { roundsOf } from '../model/timers.ts';
import { fieldBehind, isPlayerId } from '../model/values.ts';

/** EVT-13, OWN-9. One finding for a class, since one handler frees all its places. */
export function* claimOutlivesPlayer(script: Script): Iterable<Finding> {
  for (const field of script.synced) {
    const claim = script
      .writesTo(field)
      .find((write) => write.value && isPlayerId(write.value) && isGuarded(write, (guard) => findsFree(guard, field)));
    if (!claim || claim.routine.method.owner !== script.type) continue;
    if (mayHearOfLeaving(script) || mayTimeOut(script, field)) return;
    yield {
      ...at(claim),
      rule: 'claim-outlives-player',
      ...warnUnless(!mayBeReset(script, field), onPlayerObject),
      message: `${nameOf(field)} is taken only while it is free, and nothing frees it when its player leaves the instance. Then it stays taken. Clear it in OnPlayerLeft.`,
    };
    return;
  }
}

/** The field has been found to hold the number for "nobody". */
function findsFree({ condition, holds }: Guard, field: FieldSymbol): boolean {
  if (condition.kind !== 'binary' || holds === undefined || fieldBehind(condition.left) !== field) return false;
  const isNobody = (value: Bound): boolean => value.kind === 'constant' && Number(value.value) <= 0;
  return isNobody(condition.right) && (holds ? /^(==|<=?)$/ : /^(!=|>=?)$/).test(condition.operator);
}

/** Any player may clear it, as for a new round. */
function mayBeReset(script: Script, field: FieldSymbol): boolean {
  return script
    .writesTo(field)
    .some(
      ({ value, guard, routine }) =>
        value?.kind === 'constant' && !guard && !routine.event && routine.method.access === 'public',
    );
}

function mayTimeOut(script: Script, field: FieldSymbol): boolean {
  const unasked = script.reachedFrom(roundsOf(script).map(({ to }) => to));
  return script.writesTo(field).some(({ routine }) => unasked.has(routine));
}

/** By itself, or through a class that knows it. */
function mayHearOfLeaving(script: Script): boolean {
  const { project, type } = script;
  return (
    script.handlers(...HANDOVER_EVENTS).length > 0 ||
    mayBePlayerObject(script) ||
    project.declarationsOf('OnPlayerLeft').some(({ owner }) => project.hasText(owner, type.name))
  );
}
