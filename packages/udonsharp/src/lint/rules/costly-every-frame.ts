import type { Bound } from '../../bind/bound.ts';
import { Types } from '../../symbols/known-types.ts';
import type { FieldSymbol } from '../../symbols/members.ts';
import { SourceType } from '../../symbols/source-type.ts';
import { at, type Finding, warnIf } from '../finding.ts';
import { MOVES } from '../model/changes.ts';
import { frameStartsOf } from '../model/frames.ts';
import { holdsForLong, runsEachTime } from '../model/lasting.ts';
import { asksAboutOwnership, isRequest, isSetOwner } from '../model/networking.ts';
import { callsBeyond } from '../model/others.ts';
import { type Call, type Guard, isGuarded, isLog, type Routine, type Site, type Use } from '../model/routine.ts';
import { FRAME_EVENTS, isImmediate, Script, STAY_EVENTS } from '../model/script.ts';
import { isBroadcast, type Send, sendOf } from '../model/sends.ts';
import { contains, isApi, isThis, memberOf, withoutCasts } from '../model/values.ts';

const LOGS_ON_PURPOSE = /Debug|Logger|Reporter/;
const DEBUG_SWITCH = /[Dd]ebug|[Vv]erbose|(^_?l|L)og(s|ging)?(?![a-z])/;
/** In elements. An array with a place for every player has more. */
const LARGE_ARRAY = 64;

/** VM-11, MSG-7. A call behind a condition may be rare, so only those that run frame after frame are reported. */
export function* costlyEveryFrame(script: Script): Iterable<Finding> {
  const frames = frameStartsOf(script);
  const inFrames = script.reachedFrom(frames, ({ kind }) => kind !== 'delayed');
  // A flag that no script code sets is an option of the inspector, such as `debug`, and may well be off.
  const isLasting = (flag: FieldSymbol): boolean =>
    !DEBUG_SWITCH.test(flag.name) &&
    script.writesTo(flag).length > 0 &&
    !script.writesTo(flag).some(({ routine }) => inFrames.has(routine));
  const isSteady = (site: Site): boolean =>
    !isGuarded(site, (guard) => !holdsForLong(guard, isLasting) && !isShownElsewhere(guard, inFrames));
  const reached = script.reachedFrom(frames, (link) => isImmediate(link) && isSteady(link.call));
  for (const [{ calls, newArrays }, start] of reached) {
    const said = new Set<string>();
    for (const call of calls) {
      const advice = call.method.origin ? undefined : adviceFor(call);
      if (!advice || said.has(advice) || !isSteady(call)) continue;
      if (
        isOneLookUp(call) &&
        calls.some((other) => isSearch(other) && !isOneLookUp(other) && isSteady(other) && adviceFor(other))
      )
        continue;
      said.add(advice);
      const message = `${start.method.name} calls ${call.method.name} frame after frame. ${advice}`;
      yield {
        ...at(call),
        ...warnIf(!isProbe(start) && !isOneLookUp(call) && !(isLog(call) && (script.isTrial || showsAValue(call)))),
        rule: 'costly-every-frame',
        message,
      };
    }
    for (const array of newArrays.filter((made) => isLarge(made) && isSteady(made))) {
      const message = `${start.method.name} makes this array frame after frame, and collecting the garbage causes stutter. Make it once, and keep it in a field.`;
      yield { ...at(array), rule: 'costly-every-frame', message };
    }
  }
  if (script.mode === 'manual') yield* endlessRequests(script);
  yield* eventsWhileTouching(script);
}

/** `panel.activeSelf`, where no frame event of the script switches anything. */
function isShownElsewhere({ condition, holds }: Guard, inFrames: ReadonlyMap<Routine, Routine>): boolean {
  if (holds === undefined || !/^active(Self|InHierarchy)$/.test(memberOf(condition)?.name ?? '')) return false;
  const maySwitch = ({ method }: Call): boolean => /^(SetActive|set_enabled|Destroy|SendCustom\w+)$/.test(method.name);
  return ![...inFrames.keys()].some(({ calls }) => calls.some(maySwitch));
}

/** One finding for each event, whichever behaviour sends for it. */
function* eventsWhileTouching(script: Script): Iterable<Finding> {
  const isForLocal = ({ condition, holds }: Guard): boolean =>
    holds === true && memberOf(condition)?.name === 'isLocal';
  const isEndless = (site: Site): boolean =>
    !isGuarded(site, (guard) => !isForLocal(guard) && !holdsForLong(guard, () => false));
  const sentBy = (call: Call): Send | undefined =>
    [call, ...callsBeyond(call, isEndless)].map(sendOf).find((send) => send && isBroadcast(send));
  for (const start of script.handlers(...STAY_EVENTS)) {
    const reached = script.reachedFrom([start], (link) => isImmediate(link) && isEndless(link.call));
    const call = [...reached.keys()].flatMap(({ calls }) => calls).find((other) => isEndless(other) && sentBy(other));
    const send = call && sentBy(call);
    if (!send) continue;
    const message = `${start.method.name} runs in every physics step, and here it sends a network event each time. VRChat sends five a second by default, and the rest queue up. Send it once, on entering.`;
    // The event may end the touching. An owner then sends it once, where the others go on until the move reaches them.
    const isOwners = isGuarded(call, ({ condition }) => asksAboutOwnership(condition));
    yield { ...at(call), ...warnIf(!isOwners && !movesItself(script, send)), rule: 'costly-every-frame', message };
  }
}

/** It may be there to watch the value. The same words in every frame tell nothing. */
function showsAValue({ args: [said] }: Call): boolean {
  return said !== undefined && withoutCasts(said).kind !== 'constant';
}

/** It costs about as much as a few other calls. */
function isOneLookUp({ method, loopStart }: Call): boolean {
  return method.name.startsWith('GetComponent') && loopStart === undefined;
}

/** The event moves the object of the behaviour that sends it, at once for the sender (MSG-2). */
function movesItself({ project }: Script, { call, receiver }: Send): boolean {
  const { owner } = call.routine.method;
  const isOwn = (value: Bound | undefined): boolean =>
    isThis(value) ||
    (value?.kind === 'property' && /^(transform|gameObject)$/.test(value.property.name) && isOwn(value.receiver));
  if (!isThis(receiver) || !(owner instanceof SourceType)) return false;
  return new Script(owner, project)
    .targetsOf(call)
    .some(({ calls }) => calls.some((move) => MOVES.test(move.method.name) && isOwn(move.receiver)));
}

function isLarge({ node: { size } }: Use<'newArray'>): boolean {
  return size.kind === 'constant' && Number(size.value) >= LARGE_ARRAY;
}

/** NET-4. Sending in each frame while a flag such as `isHeld` is set is a choice, so here any flag excuses it. */
function* endlessRequests(script: Script): Iterable<Finding> {
  const reached = script.reachedFrom(
    script.handlers(...FRAME_EVENTS),
    (link) => isImmediate(link) && runsEachTime(link.call),
  );
  for (const [{ calls }, start] of reached) {
    const asks = calls.filter(isRequest);
    const call = asks.find((ask) => runsEachTime(ask) || isOnBothSides(ask, asks));
    if (!call) continue;
    const message = `${start.method.name} calls ${call.method.name} frame after frame, so the data is sent as often as VRChat allows, which delays other sync. Call it when a value changes, or on a timer.`;
    yield { ...at(call), ...warnIf(!script.isTrial), rule: 'costly-every-frame', message };
  }
}

/** Whichever way an `if` goes it is requested, so not because a value has changed. Only a flag that is set can stop it. */
function isOnBothSides({ guard }: Call, asks: readonly Call[]): boolean {
  const { branch } = guard ?? {};
  const otherwise = asks.find(
    (ask) => branch?.holds && ask.guard?.branch?.condition === branch.condition && !ask.guard.branch.holds,
  );
  if (!otherwise) return false;
  const isAtRest = ({ condition, holds }: Guard): boolean =>
    holds === false && condition.kind !== 'call' && memberOf(condition)?.origin !== undefined;
  const around = { ...otherwise, guard: otherwise.guard?.outer };
  return !isGuarded(around, (outer) => !isAtRest(outer) && !holdsForLong(outer, () => false));
}

function adviceFor(call: Call): string | undefined {
  const { method, receiver, args } = call;
  if (isSearch(call)) {
    const varies = [receiver, ...args].some((value) => value && contains(value, ({ kind }) => kind === 'local'));
    const isWasted = !varies || call.loopStart !== undefined;
    return isWasted ? 'Searching is slow in Udon: do it once, and keep the result in a field.' : undefined;
  }
  if (method.name === 'SendCustomNetworkEvent')
    return 'VRChat sends five a second by default, and the rest queue up without end. Send it when something changes.';
  if (isSetOwner(call)) return 'Each player who runs this takes the object from the others, over and over.';
  if (/^(VRC)?Instantiate$/.test(method.name)) return 'Make the objects once, and reuse them.';
  const logs = isLog(call) && !LOGS_ON_PURPOSE.test(call.routine.method.owner.name);
  return logs ? "Each line is written to every player's log file. Log when something changes." : undefined;
}

/** A frame event that does nothing else is there in order to log. */
function isProbe({ calls, writes }: Routine): boolean {
  const acts = (call: Call): boolean => call.method.type === Types.void && !isLog(call);
  return calls.some(isLog) && !calls.some(acts) && writes.every(({ target }) => target.kind === 'local');
}

function isSearch({ method }: Call): boolean {
  const isFind = isApi(method, 'GameObject', 'Find') || isApi(method, 'Transform', 'Find');
  return isFind || /^GetComponents?(In(Children|Parent))?$/.test(method.name);
}
