import type { Bound } from '../../bind/bound.ts';
import type { Span } from '../../source-text.ts';
import type { Call } from './routine.ts';
import { isThis, withoutCasts } from './values.ts';

/** A call of one of the `SendCustomEvent` family. */
export interface Send {
  readonly call: Call;
  readonly kind: 'now' | 'delayed' | 'network';
  readonly receiver: Bound;
  /** Undefined if it is computed. */
  readonly name: string | undefined;
  readonly nameSpan: Span;
  /** The name of the `NetworkEventTarget`, where it is a constant. */
  readonly audience: string | undefined;
  readonly args: readonly Bound[];
}

const KINDS: ReadonlyMap<string, Send['kind']> = new Map([
  ['SendCustomEvent', 'now'],
  ['SendCustomEventDelayedSeconds', 'delayed'],
  ['SendCustomEventDelayedFrames', 'delayed'],
  ['SendCustomNetworkEvent', 'network'],
]);

export function sendOf(call: Call): Send | undefined {
  const kind = call.method.origin ? undefined : KINDS.get(call.method.name);
  if (!kind) return undefined;
  // NetworkCalling's static form takes the receiver first.
  const [receiver, ...rest] = call.receiver ? [call.receiver, ...call.args] : call.args;
  const [target, name, ...args] = kind === 'network' ? rest : [undefined, rest[0]];
  if (!receiver || !name) return undefined;
  return {
    call,
    kind,
    receiver: withoutCasts(receiver),
    name: name.kind === 'constant' && typeof name.value === 'string' ? name.value : undefined,
    nameSpan: name.span,
    audience: target && enumNameOf(target),
    args: args.filter((argument) => argument !== undefined),
  };
}

export function isBroadcast({ audience }: Send): boolean {
  return audience === 'All' || audience === 'Others';
}

/** To this behaviour, on the other clients. */
export function isOwnBroadcast(send: Send): boolean {
  return isBroadcast(send) && isThis(send.receiver);
}

function enumNameOf(value: Bound): string | undefined {
  if (value.kind !== 'constant') return undefined;
  return [...value.type.declaredNames()].find((name) =>
    value.type.declared(name).some((member) => member.kind === 'constant' && member.value === value.value),
  );
}
