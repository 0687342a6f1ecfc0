import type { Bound } from '../../bind/bound.ts';
import { Types } from '../../symbols/known-types.ts';
import type { FieldSymbol } from '../../symbols/members.ts';
import { at, besideAnother, type Finding, nameOf, warnUnless } from '../finding.ts';
import { broadcastTargets } from '../model/everyone.ts';
import { asksAboutOwnership, isRequest, mindsOwnership, picksLocalPlayer, requests } from '../model/networking.ts';
import { areExclusive, type Guard, isGuarded, type Routine, type Site, type Write } from '../model/routine.ts';
import {
  ACTION_EVENT,
  type FieldWrite,
  FRAME_EVENTS,
  isImmediate,
  type Script,
  START_EVENTS,
} from '../model/script.ts';
import { contains, isThis, memberOf, nullTestIn, variableOf, withoutCasts } from '../model/values.ts';

/** What these write is being sent, has been received, or is on its way out with the object. */
const NEEDS_NO_REQUEST = /Serialization$|^On(Deserialization|Disable|Destroy)$/;
/** No player's action is behind these. */
const CALLBACK =
  /^On(Video|String|Image|Async|Avatar|Player(Joined|Left|Restored|DataUpdated)|(Ownership|Master)Transferred)/;

/** NET-4, JOIN-3. */
export function* syncWithoutRequest(script: Script): Iterable<Finding> {
  if (script.mode !== 'manual' || script.synced.size === 0 || script.routines.some(leavesRequestToOthers)) return;
  const asking = script.leadingTo((routine) => requests(routine) || sendsComputedEvent(script, routine));
  const marking = dirtyMarkers(script);
  const canBeAsked = [...asking].some(({ method, event }) => method.access === 'public' && !event);
  const requesting = script.leadingTo(
    (routine) => asking.has(routine) || marking.has(routine) || mayBeCalledBack(routine, canBeAsked),
  );
  if (requestsByItself(script, asking)) return;
  const writing = script.leadingTo((routine) => script.syncedWritesIn(routine).length > 0);
  const minding = script.leadingTo(mindsOwnership);
  const isComplete = (routine: Routine): boolean => {
    // A public method may be one step for a caller that we cannot see, who makes the request.
    if (!routine.event) return minding.has(routine) || asking.size === 0;
    // What every player advances in each frame stays in step by itself.
    return FRAME_EVENTS.includes(routine.event) ? minding.has(routine) : !NEEDS_NO_REQUEST.test(routine.event);
  };
  const starts = [...writing].filter((start) => !requesting.has(start) && isComplete(start) && script.isRoot(start));
  const isStartUp = ({ event = '' }: Routine): boolean => START_EVENTS.includes(event);
  const reached = script.reachedFrom(starts.filter((start) => !isStartUp(start)));
  const atStart = script.reachedFrom(script.handlers(...START_EVENTS), isImmediate);
  const byEveryone = script.reachedFrom(broadcastTargets(script), isImmediate);
  // One finding for each field, however many buttons set it.
  const [warned, informed] = [new Set<FieldSymbol>(), new Set<FieldSymbol>()];
  for (const [routine, start] of reached) {
    // The event keeps those present in step. Only a joiner can miss the value, and how long it lasts is not known.
    const writes = script.syncedWritesIn(routine).filter(({ write }) => !atStart.has(routine) || !runsOnce(write));
    const isInStep = !start.event && byEveryone.has(routine) && !writes.some(accumulates);
    // Each player may get such an event, as for a download or a collision, and so set the same value.
    const mayBeShared =
      start.event !== undefined &&
      !ACTION_EVENT.test(start.event) &&
      !mindsOwnership(start) &&
      !picksLocalPlayer(start);
    // A note that the object is held may be for its holder alone, if nothing waits for it to arrive.
    const mayBePrivate =
      /^On(Pickup|Drop)$/.test(start.event ?? '') &&
      script.handlers('OnDeserialization').length === 0 &&
      writes.every(({ write }) => write.value?.kind === 'constant');
    // A new owner's reset may go out with its first change.
    const isReset = start.event === 'OnOwnershipTransferred' && writes.every(({ write }) => isDefault(write.value));
    // In a class that does request, what a callback of the engine sets often goes out with the next request.
    const mayGoLater = asking.size > 0 && CALLBACK.test(start.event ?? '');
    const isLost =
      !isInStep &&
      !mayBeShared &&
      !mayBePrivate &&
      !isReset &&
      !mayGoLater &&
      !writes.every((written) => isClearedTwice(script, written, asking));
    const field = writes[0]?.field;
    if (!field || warned.has(field)) continue;
    const isSure = isLost && !isConfirmedLater(script, field, asking);
    if (isSure) warned.add(field);
    if (!isSure && informed.has(field)) continue;
    informed.add(field);
    for (const finding of unsent(start, writes)) yield { ...finding, ...warnUnless(isSure, besideAnother) };
  }
  for (const start of starts.filter(isStartUp)) yield* unsent(start, choicesOfOwner(script, start));
  for (const routine of script.own) {
    const isStart = asking.has(routine) && !marking.has(routine) && isComplete(routine) && script.isRoot(routine);
    const skipped =
      isStart && !mayBeCalledBack(routine, canBeAsked) ? writesBeforeReturn(script, routine, requesting) : [];
    yield* unsent(routine, skipped, 'returns before it calls');
  }
}

/** It sets the mark for "none", as another method does that sends it. */
function isClearedTwice(script: Script, { write, field }: FieldWrite, asking: ReadonlySet<Routine>): boolean {
  const clears = ({ value }: Write): boolean => value?.kind === 'constant' && Number(value.value) < 0;
  return clears(write) && script.writesTo(field).some((other) => clears(other) && asking.has(other.routine));
}

/** Another action uses the field and sends it without setting it, as a button that confirms a choice does. */
function isConfirmedLater(script: Script, field: FieldSymbol, asking: ReadonlySet<Routine>): boolean {
  const setters = new Set(script.writesTo(field).map(({ routine }) => routine));
  const using = script.leadingTo(({ fieldReads }) => fieldReads.some(({ node }) => node.field === field), isImmediate);
  const setting = script.leadingTo((routine) => setters.has(routine), isImmediate);
  const isAction = (routine: Routine): boolean =>
    routine.event ? ACTION_EVENT.test(routine.event) : script.isRoot(routine);
  return [...asking].some((routine) => using.has(routine) && !setting.has(routine) && isAction(routine));
}

/** Such as a count, of which a joiner misses all that came before. */
function accumulates({ write: { value }, field }: FieldWrite): boolean {
  const isOldValue = (part: Bound): boolean => part.kind === 'current' || variableOf(part) === field;
  return field.type !== Types.bool && value !== undefined && contains(value, isOldValue);
}

/** It is behind a flag such as `isInitialised`, which its own method then sets. */
function runsOnce(site: Site): boolean {
  const setsFlag = ({ condition, holds }: Guard): boolean =>
    holds === false &&
    condition.kind === 'field' &&
    site.routine.writes.some(({ target }) => variableOf(target) === condition.field);
  return isGuarded(site, setsFlag);
}

/** The writes after which a `return` passes over the method's own request. */
function writesBeforeReturn(script: Script, routine: Routine, requesting: ReadonlySet<Routine>): FieldWrite[] {
  const asks = script.callsInto(routine, requesting, isRequest);
  const skipsRequest = (exit: Site): boolean =>
    asks.some(({ order }) => order > exit.order) &&
    asks.every((ask) => ask.order > exit.order || areExclusive(ask, exit));
  const exits = routine.returns.filter((exit) => skipsRequest(exit) && !isGuarded(exit, isNotOwners));
  return script.syncedWritesIn(routine).filter((written) => exits.some((exit) => follows(exit, written)));
}

function isNotOwners({ condition, holds }: Guard): boolean {
  return holds !== true && contains(condition, asksAboutOwnership);
}

/** Straight away, or after a test of the new value against a constant. Any other test may mean that nothing changed. */
function follows(exit: Site, { write, field }: FieldWrite): boolean {
  const testsValue = ({ condition }: Guard): boolean =>
    variableOf(condition) === field ||
    (condition.kind === 'binary' && variableOf(condition.left) === field && condition.right.kind === 'constant');
  let { guard } = exit;
  while (guard && guard !== write.guard && testsValue(guard)) guard = guard.outer;
  return guard === write.guard && write.order < exit.order;
}

function* unsent(start: Routine, [first]: readonly FieldWrite[], fault = 'never calls'): Iterable<Finding> {
  if (!first) return;
  yield {
    ...at(first.write),
    rule: 'sync-without-request',
    message: `${start.method.name} changes the synced ${nameOf(first.field)} and ${fault} RequestSerialization. With Manual sync, the others and late joiners do not get the change.`,
  };
}

/** B-1. At start-up, what every player sets alike needs no request; what only the owner sets does. */
function choicesOfOwner(script: Script, start: Routine): FieldWrite[] {
  const isOwnersAlone = (site: Site): boolean =>
    isGuarded(site, ({ condition, holds }) => holds === true && asksAboutOwnership(condition));
  const shared = [...script.reachedFrom([start], (link) => !isOwnersAlone(link.call)).keys()];
  const entered = shared.flatMap((routine) => script.linksFrom(routine).filter(({ call }) => isOwnersAlone(call)));
  const choosing = entered.filter(({ call: { args } }) => args.length === 0 || !args.every(isDefault));
  return [
    ...shared.flatMap((routine) => script.syncedWritesIn(routine)).filter(({ write }) => isOwnersAlone(write)),
    ...[...script.reachedFrom(choosing.map(({ to }) => to)).keys()].flatMap((routine) =>
      script.syncedWritesIn(routine),
    ),
  ].filter(({ write }) => !isDefault(write.value) && !isWidgetState(script, write));
}

/** A value that is most likely what the field holds anyway. */
function isDefault(value: Bound | undefined): boolean {
  return value?.kind === 'newArray' || (value?.kind === 'constant' && !value.value);
}

/** At start-up a slider or a toggle holds what the scene saved, so each player already shows that. */
function isWidgetState(script: Script, { routine, value }: Write): boolean {
  if (!value) return false;
  const { span } = withoutCasts(value);
  const source = routine.calls.find((call) => call.span === span);
  const calls = source ? [source, ...script.targetsOf(source).flatMap((helper) => helper.calls)] : [];
  return calls.some(
    ({ method }) => method.name.startsWith('get_') && method.owner.fullName.startsWith('UnityEngine.UI.'),
  );
}

/** The routines that set a flag such as `isDirty`, on which a later request depends. */
function dirtyMarkers(script: Script): Set<Routine> {
  const waiting = script.routines.flatMap(({ calls }) => calls.filter(isRequest));
  const isFlag = (field: FieldSymbol): boolean =>
    field.type === Types.bool &&
    !script.synced.has(field) &&
    waiting.some((request) =>
      isGuarded(request, ({ condition, holds }) => holds === true && variableOf(condition) === field),
    );
  return new Set(script.fields.filter(isFlag).flatMap((flag) => script.writesTo(flag).map(({ routine }) => routine)));
}

function leavesRequestToOthers({ calls }: Routine): boolean {
  return calls.some(
    ({ method, receiver }) => method.origin && !isThis(receiver) && /request.*(sync|serial)/i.test(method.name),
  );
}

/** Another behaviour may request in its place: one that is given `this`, or any if the class offers a method for it. */
function mayBeCalledBack({ calls }: Routine, canBeAsked: boolean): boolean {
  return calls.some(({ method, receiver, args }) => {
    const commandsAnother = receiver !== undefined && !isThis(receiver) && method.type === Types.void;
    return method.origin && (args.some(isThis) || (canBeAsked && commandsAnother));
  });
}

function sendsComputedEvent({ sends }: Script, routine: Routine): boolean {
  return sends.some(({ call, name, receiver }) => call.routine === routine && name === undefined && isThis(receiver));
}

/** A script that sends from a frame event, or from a timer that sets itself again, gets to every change in the end. */
function requestsByItself(script: Script, requesting: ReadonlySet<Routine>): boolean {
  return [...requesting].some(
    (routine) =>
      (FRAME_EVENTS.includes(routine.event ?? '') && requestsRegularly(script, routine, requesting)) ||
      script.linksFrom(routine).some(({ kind, to }) => kind === 'delayed' && to === routine),
  );
}

function requestsRegularly(script: Script, frame: Routine, requesting: ReadonlySet<Routine>): boolean {
  const reached = script.reachedFrom([frame], ({ call, to }) => requesting.has(to) && !isGuarded(call, isUnrelated));
  return [...reached.keys()].some(
    (routine) =>
      sendsComputedEvent(script, routine) ||
      routine.calls.some((call) => isRequest(call) && !isGuarded(call, isUnrelated)),
  );
}

/** A key press, or a condition that knows nothing of the script's state, of the time or of the owner. */
function isUnrelated({ condition, holds }: Guard): boolean {
  const mayRelate = (part: Bound): boolean => {
    const member = memberOf(part);
    return (
      part.kind === 'local' ||
      member?.origin !== undefined ||
      /^(Time|DateTime|Networking|VRC_?Pickup)$/.test(member?.owner.name ?? '')
    );
  };
  if (holds !== true || nullTestIn(condition)) return false;
  return (
    memberOf(condition)?.owner.name === 'Input' || (condition.kind === 'binary' && !contains(condition, mayRelate))
  );
}
