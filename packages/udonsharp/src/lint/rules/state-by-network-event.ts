import type { Bound } from '../../bind/bound.ts';
import type { FieldSymbol } from '../../symbols/members.ts';
import { at, doubt, type Finding, nameOf, textOf, warnUnless } from '../finding.ts';
import { changesIn, dependsOn, isChange, isPersonal, MOVES } from '../model/changes.ts';
import type { Call, Routine } from '../model/routine.ts';
import { ENDS_AN_ACTION, FRAME_EVENTS, isImmediate, isLocal, type Script } from '../model/script.ts';
import { isOwnBroadcast } from '../model/sends.ts';
import { contains, fieldBehind, isThis, memberOf, type Variable, variableOf } from '../model/values.ts';

/** Where one of these is about, something else moves the object on, or syncs its place. */
const MOVERS = /^(VRCObjectSync|VRC_?Pickup|Rigidbody|VRCObjectPool)$/;
const PLACES = /^(set_position|SetPositionAndRotation)$/;
/** Where a joiner is told the state. */
const WELCOMES = /Player(Joined|Restored)/;

/** Such an event goes back to the state that a joiner starts in. */
const RESETS = /^(reset|init|clear)/i;

/** Start, stop and reset. */
const FEW_EVENTS = 3;
const CARRIED = doubt('Its object has a pickup or a VRCObjectSync, which may sync the move.');

/** JOIN-2, ACT-9. */
export function* stateByNetworkEvent(script: Script): Iterable<Finding> {
  const broadcasts = script.sends.filter(isOwnBroadcast);
  if (broadcasts.length === 0) return;
  const restorers = script.reachedFrom([
    ...script.handlers('OnDeserialization', ...FRAME_EVENTS),
    ...script.changeCallbacks,
    // Packages pass these events on to their parts under names of their own.
    ...script.routines.filter(({ method }) => WELCOMES.test(method.name) || ENDS_AN_ACTION.test(method.name)),
    ...script.routines.filter((routine) => script.linksTo(routine).some(({ kind }) => kind === 'delayed')),
    // A joiner may ask the owner to tell it the state.
    ...script
      .handlers('Start')
      .flatMap((start) => script.linksFrom(start).filter((link) => !isLocal(link)))
      .map(({ to }) => to),
  ]);
  const settled = new Set([...restorers.keys()].flatMap(changesIn).map(subjectOf));
  const syncing = script.leadingTo((routine) => script.syncedWritesIn(routine).length > 0);
  const entered = script.reachedFrom(script.handlers('OnPlayerTriggerEnter', 'OnStationEntered'), isImmediate);
  // The state may then follow from what the class does sync.
  const syncsOtherwise = script.synced.size > 0 || script.handlers('OnOwnershipTransferred').length > 0;
  const isTakenBack = broadcasts.some(({ call }) => ENDS_AN_ACTION.test(call.routine.method.name));
  // What a field does to the world is worked out by many steps, which holds only for a class with few events.
  const isSimple = new Set(broadcasts.map(({ name }) => name)).size <= FEW_EVENTS;
  const reported = new Set<Routine>();
  for (const { call, name } of broadcasts) {
    if (syncing.has(call.routine) || RESETS.test(name ?? '')) continue;

    // A method that is not public never gets the event, which missing-event-target reports.
    const targets = script.targetsOf(call).filter(({ method }) => method.access !== 'private');
    const handlers = [...script.reachedFrom(targets, isImmediate).keys()];
    const changes = handlers.flatMap(changesIn);
    const lasting = changes.filter(
      (other) =>
        !settled.has(subjectOf(other)) &&
        !isEffect(script, other) &&
        !isCaption(script, other) &&
        !isPersonal(other) &&
        !isPassingMove(script, other),
    );
    const [change] = lasting;
    const subject = change
      ? subjectOf(change)
      : animatedFields(script, handlers, restorers)
          .map(nameOf)
          .find((field) => !settled.has(field));
    if (!subject) continue;
    settled.add(subject);
    for (const other of changes) settled.add(subjectOf(other));
    if (reported.has(call.routine)) continue;
    reported.add(call.routine);
    // What a game's own flow sends is often of one moment, or of a round that a joiner sits out.
    const isChosen = script.followsAnAction([call.routine]) || entered.has(call.routine);
    // What is put at a place in the world often has a VRCObjectSync, which the script does not show.
    const isPlaced = change && MOVES.test(change.method.name) && changes.some(({ method }) => PLACES.test(method.name));
    const isWholeStory = script.standsAlone && !handlers.some(commandsAnother) && (change !== undefined || isSimple);
    // A text by itself is often a notice to those who were there.
    const isNotice = change !== undefined && lasting.every(({ method }) => method.name === 'set_text');
    const moves = change !== undefined && MOVES.test(change.method.name);
    yield {
      ...at(call),
      ...warnUnless(
        isWholeStory &&
          isChosen &&
          !isPlaced &&
          !isNotice &&
          !script.isTrial &&
          !syncsOtherwise &&
          !isTakenBack &&
          !script.isOptional(call),
        (usage) => (moves && usage.some(({ isCarried }) => isCarried) ? CARRIED : undefined),
      ),
      rule: 'state-by-network-event',
      message: `${name} changes ${subject}, and a player who joins later never gets this event. Keep the state in an [UdonSynced] field, and apply it in OnDeserialization.`,
    };
  }
}

/** It drives a behaviour that it knows only as an UdonBehaviour, so it is one step of a larger game. */
function commandsAnother({ calls }: Routine): boolean {
  return calls.some(
    ({ method, receiver }) => /^(SendCustom|SetProgramVariable)/.test(method.name) && !isThis(receiver),
  );
}

/** An object that the script only ever switches on, such as a shot or a spark, switches itself off. */
function isEffect(script: Script, change: Call): boolean {
  const switchesOn = ({ method, args: [value] }: Call): boolean =>
    method.name === 'SetActive' && value?.kind === 'constant' && value.value === true;
  const subject = subjectOf(change);
  return (
    switchesOn(change) &&
    script.routines.flatMap(changesIn).every((other) => switchesOn(other) || subjectOf(other) !== subject)
  );
}

/** A text that is set as a timer starts, as in a notification, is of that moment. */
function isCaption(script: Script, { method, routine }: Call): boolean {
  if (method.name !== 'set_text') return false;
  const reached = [...script.reachedFrom([routine], isImmediate).keys()];
  return reached.some((from) => script.linksFrom(from).some(({ kind }) => kind === 'delayed'));
}

/** A move to where something else is now, as of an effect, or of an object that moves in other ways too. */
function isPassingMove({ fields, routines }: Script, { method, receiver, args }: Call): boolean {
  if (!MOVES.test(method.name)) return false;
  const moved = receiver && variableOf(receiver);
  const isOthersPlace = (part: Bound): boolean =>
    /^(GetPosition|GetTrackingData|GetBonePosition)$/.test(memberOf(part)?.name ?? '') ||
    (part.kind === 'property' &&
      part.property.name === 'position' &&
      part.receiver !== undefined &&
      variableOf(part.receiver) !== moved);
  return (
    args.some((arg) => contains(arg, isOthersPlace)) ||
    fields.some(({ type }) => MOVERS.test(type.name)) ||
    routines.some(
      ({ event, calls }) => event === 'OnPickup' || calls.some((call) => MOVERS.test(call.method.owner.name)),
    )
  );
}

/** The plain fields that the handlers set, that nothing restores, and from which a frame event works out a lasting change. */
function animatedFields(
  script: Script,
  handlers: readonly Routine[],
  restorers: ReadonlyMap<Routine, Routine>,
): FieldSymbol[] {
  const plain = handlers
    .flatMap(({ writes }) => writes.filter((write) => !isPersonal(write)))
    .flatMap(({ target }) => fieldBehind(target) ?? [])
    .filter((field) => field.type.isValueType && !script.synced.has(field))
    .filter((field) => !script.writesTo(field).some(({ routine }) => restorers.has(routine)));
  if (plain.length === 0) return [];
  const inFrames = [...script.reachedFrom(script.handlers(...FRAME_EVENTS), isImmediate).keys()];
  const changing = script.leadingTo(
    (routine) => changesIn(routine).some((change) => !isPassingMove(script, change)),
    isImmediate,
  );
  const isAnimated = (field: FieldSymbol): boolean =>
    inFrames.some((routine) =>
      script
        .callsInto(routine, changing, (call) => isChange(call) && !isPassingMove(script, call))
        .some((call) =>
          [field, ...derivedFrom(routine, field)].some((variable) => dependsOn(call, call.args, variable)),
        ),
    );
  return [...new Set(plain)].filter(isAnimated);
}

function derivedFrom({ writes }: Routine, field: FieldSymbol): Variable[] {
  return writes.flatMap((write) =>
    write.value && dependsOn(write, [write.value], field) ? (variableOf(write.target) ?? []) : [],
  );
}

/** `door.SetActive`, or `animator.SetBool("Open")`. */
function subjectOf({ routine, receiver, method, args: [parameter, value] }: Call): string {
  const text = receiver ? textOf(routine.method, receiver.span).replace(/\[.*\]/, '[]') : '';
  const named = parameter && value && !MOVES.test(method.name) ? `(${textOf(routine.method, parameter.span)})` : '';
  return `${text}.${nameOf(method)}${named}`;
}
