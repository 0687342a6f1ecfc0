import type { Bound } from '../../bind/bound.ts';
import { syncOf } from '../../check/behaviour-facts.ts';
import type { FieldSymbol } from '../../symbols/members.ts';
import type { TypeSymbol } from '../../symbols/type-symbol.ts';
import { at, doubt, type Finding, nameOf, textOf, warnIf, warnUnless } from '../finding.ts';
import { isLocalPlayer, mayBePlayerObject } from '../model/networking.ts';
import { type Call, isGuarded, type Routine, type Site, type Write } from '../model/routine.ts';
import { FRAME_EVENTS, HANDOVER_EVENTS, isImmediate, type Script } from '../model/script.ts';
import {
  contains,
  isApi,
  isPlayerId,
  memberOf,
  nullTestIn,
  reads,
  type Variable,
  variableOf,
  withoutCasts,
} from '../model/values.ts';

const PLAYER = 'VRC.SDKBase.VRCPlayerApi';
/** The events by which a script hears that its player has gone. */
const FAREWELLS = [...HANDOVER_EVENTS, 'OnStationExited'];

const LOCAL_ONLY = /^(TeleportTo|Respawn|Immobilize|Set(Velocity|\w+Speed|JumpImpulse|GravityStrength))$/;

const GOES_WITH_PLAYER = doubt('It is on a player object, which goes when its own player does.');

/** EVT-13, B-12. */
export function* uncheckedPlayer(script: Script): Iterable<Finding> {
  for (const field of script.fields) {
    const use = field.type.fullName === PLAYER && mayOutlive(script, field) ? uncheckedUse(script, field) : undefined;
    if (!use) continue;
    yield {
      ...at(use),
      ...warnUnless(!isOwnPlayer(script, field) && !script.writesTo(field).some(mayBeTended), (usage) =>
        usage.some(({ isOnPlayerObject }) => isOnPlayerObject) ? GOES_WITH_PLAYER : undefined,
      ),
      rule: 'unchecked-player',
      message: `The player in ${nameOf(field)} may have left by now, and then this halts the behaviour. Test Utilities.IsValid(${nameOf(field)}) first: a player who has left is not null.`,
    };
  }
  yield* listedOnce(script);
  for (const routine of script.own) {
    const lookUps = [...uncheckedLookUps(routine)].filter(({ use, lookUp }) => !isMatched(use, lookUp));
    for (const { use, lookUp } of lookUps.slice(0, 1)) {
      yield {
        ...at(use),
        ...warnIf(use.method.name === 'IsValid' || (mayBeStale(lookUp) && !isJustSet(script, routine, lookUp))),
        rule: 'unchecked-player',
        message:
          'GetPlayerById gives null for a player who has left, and then this halts the behaviour. Test the result with Utilities.IsValid(player), which unlike player.IsValid() accepts null.',
      };
    }
    for (const use of uncheckedSlots(script, routine).slice(0, 1)) {
      yield {
        ...at(use),
        rule: 'unchecked-player',
        message:
          'GetPlayers leaves the spare places of its array empty, and the first of them halts the behaviour here. Skip a player unless Utilities.IsValid(player), or loop up to VRCPlayerApi.GetPlayerCount().',
      };
    }
  }
}

/** EVT-10. `GetPlayers` in `Start` alone, for a list that frame events go on reading. */
function* listedOnce(script: Script): Iterable<Finding> {
  const lists = script.routines.flatMap(({ calls }) =>
    calls.filter(({ method }) => isApi(method, 'VRCPlayerApi', 'GetPlayers')),
  );
  const [list, another] = lists;
  const field = list?.args[0]?.kind === 'field' ? list.args[0].field : undefined;
  if (!list || another || !field || list.routine.event !== 'Start' || script.linksTo(list.routine).length > 0) return;
  const inFrames = script.reachedFrom(script.handlers(...FRAME_EVENTS));
  if (
    !script.writesTo(field).every(({ routine }) => routine === list.routine) ||
    !script.readsOf(field).some(({ routine }) => inFrames.has(routine))
  )
    return;
  yield {
    ...at(list),
    rule: 'unchecked-player',
    message: `${nameOf(field)} is filled only in Start, so it never has a player who joins later, and keeps those who have left. Fill it again in OnPlayerJoined and OnPlayerLeft.`,
  };
}

/** It can hold another player, and the script does nothing about it when they leave. */
function mayOutlive(script: Script, field: FieldSymbol): boolean {
  const writes = script.writesTo(field);
  if (!writes.some(mayBeRemote) || mayBePlayerObject(script)) return false;
  const onFarewell = script.reachedFrom(script.handlers(...FAREWELLS));
  const looksAtIt = ({ fieldReads }: Routine): boolean => fieldReads.some(({ node }) => node.field === field);
  return !writes.some(({ routine }) => onFarewell.has(routine)) && !script.handlers('OnPlayerLeft').some(looksAtIt);
}

/** The script moves the player as only their own client can, so the field is likely to hold the local player. */
function isOwnPlayer({ routines }: Script, field: FieldSymbol): boolean {
  const isMove = ({ method }: Call): boolean => LOCAL_ONLY.test(method.name);
  return routines.some((routine) => usesOf(routine, field).some(isMove));
}

/** Whoever hands out an id may take it back when the player leaves, and a player object goes with its owner. */
function mayBeTended({ value }: Write): boolean {
  return value !== undefined && /^(GetPlayerById|GetOwner)$/.test(memberOf(value)?.name ?? '');
}

function mayBeRemote(write: Write): boolean {
  const { value, routine } = write;
  const isLocalTest = (part: Bound): boolean => /^(isLocal|_?localPlayer)$/i.test(memberOf(part)?.name ?? '');
  if (!value || isGuarded(write, ({ condition }) => contains(condition, isLocalTest))) return false;
  if (value.kind === 'local') return routine.event !== undefined && routine.parameters.includes(value.local);
  const source = memberOf(value);
  if (source?.name === 'GetPlayerById' && contains(value, isLocalPlayer)) return false;
  return !source?.origin && /^(GetOwner|GetPlayerById|Master|InstanceOwner|CallingPlayer)$/.test(source?.name ?? '');
}

/** A condition on the way makes the test, or reads a variable in which the method has kept its result. */
function dependsOn(site: Site, isTest: (part: Bound) => boolean): boolean {
  const results = site.routine.writes.flatMap(({ target, value, order }) =>
    order < site.order && value && contains(value, isTest) ? (variableOf(target) ?? []) : [],
  );
  return isGuarded(
    site,
    ({ condition }) => contains(condition, isTest) || results.some((result) => reads(condition, result)),
  );
}

function usesOf({ calls }: Routine, variable: Variable): Call[] {
  return calls.filter(
    ({ method, receiver }) => receiver && method.name !== 'IsValid' && variableOf(receiver) === variable,
  );
}

/** The first use that some event or timer reaches without testing the player, or getting it afresh. */
function uncheckedUse(script: Script, field: FieldSymbol): Call | undefined {
  // The local player is there for as long as the script runs.
  const isValidity = (part: Bound): boolean =>
    (memberOf(part)?.name === 'IsValid' || (part.kind === 'binary' && [part.left, part.right].some(isLocalPlayer))) &&
    reads(part, field);
  const storing = new Set(script.writesTo(field).map(({ routine }) => routine));
  const vouching = script.leadingTo(
    (routine) => storing.has(routine) || routine.calls.some(({ method }) => method.name === 'IsValid'),
    isImmediate,
  );
  const isSafe = (site: Site): boolean =>
    dependsOn(site, isValidity) ||
    script.writesTo(field).some(({ routine, order }) => routine === site.routine && order < site.order) ||
    script.linksFrom(site.routine).some(({ call, to }) => call.order < site.order && vouching.has(to));
  const starts = script.routines.filter(
    (routine) => routine.event || script.linksTo(routine).some((link) => !isImmediate(link)),
  );
  const reached = script.reachedFrom(starts, (link) => isImmediate(link) && !isSafe(link.call));
  return [...reached.keys()].flatMap((routine) => usesOf(routine, field)).find((use) => !isSafe(use));
}

function isTested(use: Call, test: (subject: Bound) => boolean): boolean {
  return dependsOn(use, (part) => {
    const subject = nullTestIn(part)?.subject;
    return subject !== undefined && test(subject);
  });
}

/** The id is a constant, or is in a synced field that its class does not tend as players leave. Any other may be fresh. */
function mayBeStale(lookUp: Bound): boolean {
  const id = idIn(lookUp);
  const kept = id?.kind === 'element' ? id.array : id;
  if (kept?.kind !== 'field') return kept?.kind === 'constant';
  const tends = (type: TypeSymbol): boolean => !type.isPlatform && type.declared('OnPlayerLeft').length > 0;
  return syncOf(kept.field) !== undefined && ![...kept.field.owner.ancestry].some(tends);
}

/** A method that leads straight here has put the id of a player who is there into the field. */
function isJustSet(script: Script, routine: Routine, lookUp: Bound): boolean {
  const id = idIn(lookUp);
  if (id?.kind !== 'field') return false;
  const leading = script.leadingTo((other) => other === routine, isImmediate);
  return script
    .writesTo(id.field)
    .some(({ routine: writer, value }) => value && isPlayerId(value) && leading.has(writer));
}

/** A condition on the way has found the id to be that of a player who is there. */
function isMatched(use: Call, lookUp: Bound): boolean {
  const id = idIn(lookUp);
  const variable = id && variableOf(id);
  return isGuarded(use, ({ condition, holds }) => {
    if (!variable || condition.kind !== 'binary' || holds === undefined) return false;
    const sides = [condition.left, condition.right];
    return (
      condition.operator === (holds ? '==' : '!=') &&
      sides.some(isPlayerId) &&
      sides.some((side) => variableOf(side) === variable)
    );
  });
}

function idIn(lookUp: Bound): Bound | undefined {
  const [given] = lookUp.kind === 'call' ? lookUp.args : [];
  return given && withoutCasts(given);
}

function* uncheckedLookUps(routine: Routine): Iterable<{ use: Call; lookUp: Bound }> {
  const isLookUp = (value: Bound | undefined): boolean =>
    value?.kind === 'call' && isApi(value.method, 'VRCPlayerApi', 'GetPlayerById') && !value.args.some(isPlayerId);
  const calls = (name: string): boolean => routine.calls.some(({ method }) => method.name === name);
  // Ids that the method has just collected are those of players who are there.
  if (!calls('GetPlayerById') || calls('GetPlayers')) return;
  for (const use of routine.calls) {
    const lookUp = use.receiver;
    if (!lookUp || !isLookUp(lookUp)) continue;
    const text = textOf(routine.method, lookUp.span);
    const holdsSame = (subject: Bound): boolean =>
      routine.writes.some(
        ({ target, value }) =>
          target.kind === 'local' &&
          reads(subject, target.local) &&
          value &&
          textOf(routine.method, value.span) === text,
      );
    if (!isTested(use, (subject) => contains(subject, isLookUp) || holdsSame(subject))) yield { use, lookUp };
  }
  for (const { target, value, order } of routine.writes) {
    if (target.kind !== 'local' || !value || !isLookUp(value)) continue;
    const isMended = routine.writes.some((other) => other.order > order && variableOf(other.target) === target.local);
    const use = usesOf(routine, target.local).find((later) => later.order > order);
    const isAboutIt = (subject: Bound): boolean => reads(subject, target.local) || contains(subject, isLookUp);
    if (use && !isMended && !isTested(use, isAboutIt)) yield { use, lookUp: value };
  }
}

/** Uses of a player from a loop over the whole of an array that has room to spare. */
function uncheckedSlots(script: Script, routine: Routine): Call[] {
  const isSlot = (value: Bound | undefined): boolean =>
    value?.kind === 'element' &&
    value.index.kind === 'local' &&
    value.type.fullName === PLAYER &&
    hasSparePlaces(script, value.array);
  const holders: Variable[] = [
    ...routine.walks.flatMap(({ variable, collection }) =>
      variable.type.fullName === PLAYER && hasSparePlaces(script, collection) ? [variable] : [],
    ),
    ...routine.writes.flatMap(({ target, value }) => (target.kind === 'local' && isSlot(value) ? [target.local] : [])),
  ];
  const uses = [
    ...holders.flatMap((holder) => usesOf(routine, holder)),
    ...routine.calls.filter(({ receiver }) => isSlot(receiver)),
  ];
  // A count, or a helper of the script's own, may keep the loop from the empty places.
  const mayStopShort = (part: Bound): boolean =>
    (part.kind === 'call' && part.method.origin !== undefined) ||
    (part.kind === 'binary' &&
      part.left.type.name === 'Int32' &&
      part.right.kind !== 'constant' &&
      memberOf(part.right)?.name !== 'Length');
  return uses.filter(
    (use) =>
      use.loopStart !== undefined &&
      !isTested(use, (subject) => withoutCasts(subject).type.fullName === PLAYER) &&
      !dependsOn(use, mayStopShort),
  );
}

/** GetPlayers fills it, and its size is fixed in the script or the inspector. */
function hasSparePlaces({ routines }: Script, array: Bound): boolean {
  const variable = variableOf(array);
  const isGetPlayers = (value: Bound): boolean => isApi(memberOf(value), 'VRCPlayerApi', 'GetPlayers');
  const isFixed = (value: Bound | undefined): boolean => {
    if (value?.kind === 'call' && isGetPlayers(value))
      return value.args.some((arg) => isFixed(arg) || (variable !== undefined && variableOf(arg) === variable));
    return value?.kind === 'newArray' && value.size.kind === 'constant' && Number(value.size.value) > 1;
  };
  if (!variable) return isGetPlayers(array) && isFixed(array);
  const values = routines
    .flatMap(({ writes }) => writes.filter(({ target }) => variableOf(target) === variable))
    .map(({ value }) => value);
  const fills = ({ method, args }: Call): boolean =>
    isApi(method, 'VRCPlayerApi', 'GetPlayers') && args.some((arg) => variableOf(arg) === variable);
  const isFilled =
    values.some((value) => value && isGetPlayers(value)) || routines.some(({ calls }) => calls.some(fills));
  return (
    isFilled &&
    values.every(isFixed) &&
    !routines.some(({ parameters }) => parameters.some((parameter) => parameter === variable))
  );
}
