import { syncOf } from '../../check/behaviour-facts.ts';
import { type Call, type Guard, isGuarded, type Routine, type Site } from './routine.ts';
import { isImmediate, type Script } from './script.ts';
import { isOwnBroadcast } from './sends.ts';
import { isLoopBound, memberOf, nullTestIn } from './values.ts';

/** These run on every client, for any player (OBJ-12). */
export const ABOUT_ANY_PLAYER = ['OnPlayerTriggerEnter', 'OnPlayerTriggerExit', 'OnPlayerTriggerStay'];

export interface SharedCall {
  readonly call: Call;
  /** The routine that every player runs. */
  readonly start: Routine;
}

/** The calls that every player makes once the starts run, since no condition on the way tells players apart. */
export function callsByEveryone(script: Script, starts: readonly Routine[]): SharedCall[] {
  const reached = script.reachedFrom(starts, (link) => isImmediate(link) && isShared(link.call));
  return [...reached].flatMap(([{ calls }, start]) => calls.filter(isShared).map((call) => ({ call, start })));
}

/** The methods that the script has the other players run. */
export function broadcastTargets(script: Script): Routine[] {
  return script.sends.filter(isOwnBroadcast).flatMap(({ call }) => script.targetsOf(call));
}

/** What runs on all the other clients when one player sends something. */
export function receivers(script: Script): Routine[] {
  return [...script.handlers('OnDeserialization'), ...script.syncedCallbacks, ...broadcastTargets(script)];
}

export function isShared(site: Site): boolean {
  return !isGuarded(site, (guard) => !holdsForEveryone(guard));
}

/** The usual `if (!Networking.IsOwner(gameObject))` lets all but one through; a null test, a loop or a synced flag, all. */
function holdsForEveryone({ condition, holds }: Guard): boolean {
  if (holds === undefined) return false;
  if (condition.kind === 'field') return syncOf(condition.field) !== undefined;
  if (isLoopBound(condition)) return holds;
  return nullTestIn(condition)?.meansPresent === holds || (!holds && memberOf(condition)?.name === 'IsOwner');
}
