import { didYouMean } from '@worldwright/scene/suggest';
import { hasAttribute } from '../../bind/attributes.ts';
import { callablesIn, eventOf, layoutOf } from '../../check/layout.ts';
import { eventEntryName } from '../../platform/events.ts';
import type { MethodSymbol } from '../../symbols/members.ts';
import { type Change, type Finding, sourceOf, textOf, type Verdict, warnIf } from '../finding.ts';
import { modifiersOf } from '../model/declaration.ts';
import { isForNonOwner, isLocalPlayer, isOwnObject, isSetOwner } from '../model/networking.ts';
import type { Call, Routine } from '../model/routine.ts';
import { FRAME_EVENTS, isImmediate, type Script } from '../model/script.ts';
import type { Send } from '../model/sends.ts';
import { classesOf, methodsNamed } from '../model/targets.ts';
import { isThis } from '../model/values.ts';

type Fault = Pick<Finding, 'message' | 'fix'>;

const WIRED: Verdict = { severity: 'warning', reason: 'A scene or prefab calls this code.' };

/** EVT-15, SEM-14: a name that is no entry point does nothing, and logs nothing. */
export function* missingEventTarget(script: Script): Iterable<Finding> {
  // One change to a method mends all the sends of it.
  const reported = new Set<MethodSymbol | undefined>();
  for (const send of script.sends) {
    const { name, call, nameSpan } = send;
    const classes = call.routine.method.owner === script.type ? classesOf(script, send.receiver) : [];
    if (name === undefined || classes.length === 0) continue;
    const named = methodsNamed(classes, name);
    const fault = named.length > 0 ? outOfReach(send, named) : absent(send, name, classes.flatMap(callablesIn));
    if (!fault || reported.has(named[0])) continue;
    const isIdle = isDeadFallback(call) || isEcho(send) || runsEachFrame(script, named);
    const matters = !isIdle && mayRun(script, call.routine);
    if (named.length > 0 && matters) reported.add(named[0]);
    const isInDoubt = !matters && !isIdle;
    const inScenes: Finding['inScenes'] = (usage) =>
      isInDoubt && usage.isRunByScene(call.routine) ? WIRED : undefined;
    const place = { member: call.routine.method, span: nameSpan };
    yield { ...place, rule: 'missing-event-target', ...warnIf(matters), inScenes, ...fault };
  }
}

/** An event, a button or another script can lead to it. In a part of a larger system, an unused method is rarely a button's. */
function mayRun(script: Script, routine: Routine): boolean {
  return [...script.leadingTo((other) => other === routine)].some(
    ({ event, method }) =>
      event !== undefined ||
      method.name.startsWith('set_') ||
      (isOffered(method) &&
        ((method.parameters.length === 0 && script.standsAlone) || script.project.isNamedOutside(method))) ||
      hasAttribute(method, 'NetworkCallable'),
  );
}

/** A frame event calls the method anyway. */
function runsEachFrame(script: Script, named: readonly MethodSymbol[]): boolean {
  const called = script.handlers(...FRAME_EVENTS).flatMap((frame) => script.linksFrom(frame).filter(isImmediate));
  return called.some(({ to, call }) => named.includes(to.method) && call.method === to.method);
}

/** A method that sends its own name at once would never end if the send worked. */
function isEcho({ kind, name, call, receiver }: Send): boolean {
  return kind === 'now' && isThis(receiver) && name === call.routine.method.name && call.guard === undefined;
}

/** It is for a player who is not the owner, straight after that player has taken the object (OWN-3). */
function isDeadFallback(send: Call): boolean {
  const takes = (call: Call): boolean =>
    isSetOwner(call) && call.args.every((arg) => isLocalPlayer(arg) || isOwnObject(arg)) && call.guard === undefined;
  return isForNonOwner(send) && send.routine.calls.some((call) => call.order < send.order && takes(call));
}

function isOffered({ access, isStatic }: MethodSymbol): boolean {
  return !isStatic && (access === 'public' || access === 'internal');
}

function absent({ receiver, call, nameSpan }: Send, name: string, methods: readonly MethodSymbol[]): Fault | undefined {
  const entries = methods.filter((method) => isOffered(method) || eventOf(method));
  if (entries.some((method) => layoutOf(method).entryName === name)) return undefined;
  const names = entries
    .filter((method) => layoutOf(method).entryName === method.name && !/^[gs]et_/.test(method.name))
    .map((method) => method.name);
  const [text, rival] = new Set(names.filter((other) => other.toLowerCase() === name.toLowerCase()));
  const isMendable = text && !rival && textOf(call.routine.method, nameSpan) === `"${name}"`;
  return {
    message: `${receiver.type.name} has no method "${name}", so this does nothing.${didYouMean(name, names)}`,
    fix: isMendable ? { title: `Change to "${text}"`, span: nameSpan, text: `"${text}"` } : undefined,
  };
}

function outOfReach(send: Send, named: readonly MethodSymbol[]): Fault | undefined {
  // Whether a network event's arguments fit is the business of bad-network-event.
  const fitting = named.filter(
    (method) => method.parameters.length === 0 || hasAttribute(method, 'NetworkCallable') || send.args.length > 0,
  );
  if (fitting.some((method) => isOffered(method) && !eventOf(method))) return undefined;
  const [method] = fitting;
  const lead = `This does nothing, since ${send.name}`;
  if (!method) return { message: `${lead} has parameters. Send the name of a public method that has none.` };
  if (eventOf(method)) {
    const entry = eventEntryName(method.name);
    return { message: `${lead} is a built-in event, which Udon names "${entry}". Send a public method that calls it.` };
  }
  if (method.isStatic) return { message: `${lead} is static. Remove "static".` };
  return { message: `${lead} is ${method.access}. Make it public.`, fix: makePublic(send, method) };
}

function makePublic({ call, kind }: Send, method: MethodSymbol): Change | undefined {
  const span = modifiersOf(method);
  const isHere = sourceOf(method) === sourceOf(call.routine.method);
  // A method that sends itself at once would then never end.
  const isEndless = kind === 'now' && call.routine.method === method;
  if (!span || !isHere || isEndless || method.isVirtual || !/^((private|protected)\s+)?$/.test(textOf(method, span)))
    return undefined;
  return { title: `Make ${method.name} public`, span, text: 'public ' };
}
