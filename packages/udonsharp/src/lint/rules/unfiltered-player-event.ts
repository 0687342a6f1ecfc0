import { at, type Finding, warnIfScenes } from '../finding.ts';
import { ABOUT_ANY_PLAYER, callsByEveryone } from '../model/everyone.ts';
import { isLocalPlayer, mindsOwnership } from '../model/networking.ts';
import type { Routine } from '../model/routine.ts';
import { isImmediate, type Script } from '../model/script.ts';
import { isOwnBroadcast, sendOf } from '../model/sends.ts';
import { variableOf } from '../model/values.ts';

const ACTS_ON_PLAYER =
  /^(TeleportTo|Respawn|Immobilize|UseAttachedStation|Set(Velocity|\w+Speed|JumpImpulse|GravityStrength))$/;

const HALTS_FOR_REMOTE = /^(Immobilize|[GS]et((Walk|Run|Strafe)Speed|JumpImpulse|GravityStrength))$/;

/** OBJ-12. */
export function* unfilteredPlayerEvent(script: Script): Iterable<Finding> {
  for (const { call, start } of callsByEveryone(script, script.handlers(...ABOUT_ANY_PLAYER))) {
    const { method, receiver } = call;
    if (!receiver || method.origin || !ACTS_ON_PLAYER.test(method.name) || !isLocalPlayer(receiver)) continue;
    yield {
      ...at(call),
      rule: 'unfiltered-player-event',
      message: `${start.method.name} runs for everyone when any player touches the trigger, so this ${method.name} reaches every player in the instance. Start with "if (!player.isLocal) return;".`,
    };
  }
  yield* callsOnRemotePlayers(script);
  yield* sentByEveryCopy(script);
}

/** ERR-8, EVT-10. One test mends a whole class's calls, so the first is reported. */
function* callsOnRemotePlayers(script: Script): Iterable<Finding> {
  const found = callsByEveryone(script, script.handlers('OnPlayerJoined', ...ABOUT_ANY_PLAYER)).find(
    ({ call: { method, receiver }, start }) =>
      receiver?.kind === 'local' &&
      start.parameters.includes(receiver.local) &&
      HALTS_FOR_REMOTE.test(method.name) &&
      !start.writes.some(({ target }) => variableOf(target) === receiver.local),
  );
  if (!found) return;
  yield {
    ...at(found.call),
    rule: 'unfiltered-player-event',
    message: `${found.start.method.name} runs for remote players too, and ${found.call.method.name} on one of them halts the behaviour. Start with "if (!player.isLocal) return;".`,
  };
}

/** PER-6, PER-9. Each player's copy of a player object gets these events for the local player. */
function* sentByEveryCopy(script: Script): Iterable<Finding> {
  const starts = script.handlers('OnPlayerDataUpdated', 'OnPlayerRestored', 'OnPlayerRespawn');
  const isBlind = (routine: Routine): boolean => !mindsOwnership(routine);
  for (const [{ calls }, start] of script.reachedFrom(
    starts.filter(isBlind),
    (link) => isImmediate(link) && isBlind(link.to),
  )) {
    const send = calls.map(sendOf).find((other) => other && isOwnBroadcast(other));
    if (!send) continue;
    yield {
      ...at(send.call),
      rule: 'unfiltered-player-event',
      ...warnIfScenes(
        (usage) => usage.every(({ isOnPlayerObject }) => isOnPlayerObject),
        'The scenes have it on a player object.',
      ),
      message: `On a player object, ${start.method.name} runs in every player's copy, so this sends ${send.name ?? 'the event'} once for each player, on their object. Test Networking.IsOwner(gameObject) too.`,
    };
    return;
  }
}
