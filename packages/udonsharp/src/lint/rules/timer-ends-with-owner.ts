import { at, type Finding, nameOf, onPlayerObject, warnUnless } from '../finding.ts';
import { mayBePlayerObject } from '../model/networking.ts';
import { isGuarded, type Routine, type Site } from '../model/routine.ts';
import { HANDOVER_EVENTS, isLocal, type Script } from '../model/script.ts';
import { roundsOf, startsOnce } from '../model/timers.ts';
import { memberOf, nullTestIn } from '../model/values.ts';

/** OWN-9, DLY-1. One finding for a class, since one handler mends all its timers. */
export function* timerEndsWithOwner(script: Script): Iterable<Finding> {
  const rounds = roundsOf(script);
  if (rounds.length === 0 || script.handlers(...HANDOVER_EVENTS).length > 0) return;
  const byAll = script.reachedFrom(script.handlers('Start'), (link) => isLocal(link) && !isOwnersAlone(link.call));
  const isOwners = (timer: Routine): boolean =>
    !byAll.has(timer) || rounds.every(({ to, call }) => to !== timer || isOwnersAlone(call));
  // A timer with a condition of its own may be a job that ends, or a retry.
  const round = rounds.find(({ to, call }) => isEndless(call) && isOwners(to) && startsOnce(script, to));
  if (!round) return;
  yield {
    ...at(round.call),
    ...warnUnless(!mayBePersonal(script, round.to), onPlayerObject),
    rule: 'timer-ends-with-owner',
    message: `${nameOf(round.to.method)} repeats only for the player who was the owner at Start. Once that player leaves, it runs for nobody. Start it again in OnOwnershipTransferred, or let it repeat for everyone and test the owner inside.`,
  };
}

function isOwnersAlone(site: Site): boolean {
  return isGuarded(site, ({ condition, holds }) => holds === true && isOwnerTest(memberOf(condition)?.name));
}

function isOwnerTest(name = ''): boolean {
  return /^(IsOwner|[iI]sMaster)$/.test(name);
}

function isEndless(site: Site): boolean {
  return !isGuarded(site, ({ condition }) => !isOwnerTest(memberOf(condition)?.name) && !nullTestIn(condition));
}

/** It may be on a player object, whose owner never changes (PER-9), or the timer follows the one player's body. */
function mayBePersonal(script: Script, { calls }: Routine): boolean {
  const follows = calls.some(
    ({ method }) => method.owner.name === 'VRCPlayerApi' && /^Get(Bone|Tracking|Position)/.test(method.name),
  );
  return follows || mayBePlayerObject(script) || script.project.mentions(script.type, 'GetOwner');
}
