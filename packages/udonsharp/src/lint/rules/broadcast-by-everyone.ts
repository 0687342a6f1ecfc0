import { at, type Finding, nameOf, warnIf } from '../finding.ts';
import { ABOUT_ANY_PLAYER, broadcastTargets, callsByEveryone, isShared, receivers } from '../model/everyone.ts';
import { callsBeyond } from '../model/others.ts';
import type { Routine } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { isBroadcast, sendOf } from '../model/sends.ts';

/** MSG-1, MSG-7. */
export function* broadcastByEveryone(script: Script): Iterable<Finding> {
  const starts = [...script.handlers('OnPlayerJoined', 'OnPlayerLeft', ...ABOUT_ANY_PLAYER), ...receivers(script)];
  // One more event from each player harms little, if it follows an event and changes nothing the second time.
  const relayed = broadcastTargets(script);
  // One test at the start mends all that it has other behaviours send.
  const passedOn = new Set<Routine>();
  for (const { call, start } of callsByEveryone(script, starts)) {
    const sent = [call, ...(passedOn.has(start) ? [] : callsBeyond(call, isShared))];
    const send = sent.map(sendOf).find((other) => other && isBroadcast(other));
    // In a shared log, each player's line is their own.
    if (!send || /Log(ger)?$/.test(send.call.routine.method.owner.name)) continue;
    const isOwn = send.call === call;
    if (!isOwn) passedOn.add(start);
    const way = isOwn ? '' : `, and ${call.method.owner.name}.${nameOf(call.method)} sends an event to all`;
    yield {
      ...at(call),
      ...warnIf(!isOwn || !relayed.includes(start) || !script.targetsOf(call).every(onlySetsConstants)),
      rule: 'broadcast-by-everyone',
      message: `Every player runs ${nameOf(start.method)}${way}, so with 20 players each of them gets ${send.name ?? 'this event'} about 20 times. Call the method directly, or let only one player send it.`,
    };
  }
}

function onlySetsConstants({ writes, calls }: Routine): boolean {
  return (
    writes.every(({ value }) => value?.kind === 'constant') &&
    calls.every(
      ({ method, args }) => /^([gs]et_|SetActive$)/.test(method.name) && args.every(({ kind }) => kind === 'constant'),
    )
  );
}
