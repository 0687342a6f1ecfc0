import type { SyncMode } from '@worldwright/scene';
import { append } from '@worldwright/scene/group-by';
import { initialiserOf } from '../../bind/bodies.ts';
import { changeCallbackOf, instanceFieldsOf, isSerialized, syncModeOf, syncOf } from '../../check/behaviour-facts.ts';
import { callablesIn } from '../../check/layout.ts';
import { isBehaviour } from '../../symbols/known-types.ts';
import { type FieldSymbol, type MethodSymbol, methodsOf, rootOf } from '../../symbols/members.ts';
import { type SourceType, sourceChain } from '../../symbols/source-type.ts';
import type { TypeSymbol } from '../../symbols/type-symbol.ts';
import { routineOf } from './flatten.ts';
import type { Project } from './project.ts';
import { type Call, isGuarded, type Routine, type Site, type Use, type Write } from './routine.ts';
import { type Send, sendOf } from './sends.ts';
import { fieldBehind, isThis } from './values.ts';

/** One routine leading to another of the same behaviour. */
export interface Link {
  readonly call: Call;
  readonly to: Routine;
  readonly kind: Send['kind'];
}

export interface FieldWrite {
  readonly write: Write;
  readonly field: FieldSymbol;
}

export const isImmediate = ({ kind }: Link): boolean => kind === 'now';
export const isLocal = ({ kind }: Link): boolean => kind !== 'network';
const always = (): boolean => true;

export const FRAME_EVENTS: readonly string[] = ['Update', 'LateUpdate', 'FixedUpdate', 'PostLateUpdate'];
/** These run in every physics step, for as long as something touches the object. */
export const STAY_EVENTS: readonly string[] = ['OnTriggerStay', 'OnCollisionStay', 'OnPlayerTriggerStay'];
export const CONTACT_EVENT = /^On(Trigger|Collision)(Enter|Stay|Exit)$/;
/** These run for the one player who acts. */
export const ACTION_EVENT = /^(Interact|OnPickup\w*|OnDrop|Input\w+|OnMouse(Down|Up)\w*)$/;
/** The second of a pair such as press and release takes the first back, so the state is brief. */
export const ENDS_AN_ACTION = /(UseUp|Drop|Exit(ed)?|Release|Deselect(ed)?)$/;
export const START_EVENTS: readonly string[] = ['Start', 'OnEnable'];
/** By these a script can learn that a player has left. */
export const HANDOVER_EVENTS: readonly string[] = ['OnPlayerLeft', 'OnOwnershipTransferred', 'OnMasterTransferred'];

/**
 * A behaviour as the rules see it. Its bases and subclasses count as part of it, since one may
 * take the ownership, or make the request, that another relies on.
 */
export class Script {
  readonly routines: readonly Routine[];
  /** The routines that the class itself declares. */
  readonly own: readonly Routine[];
  readonly fields: readonly FieldSymbol[];
  readonly synced: ReadonlySet<FieldSymbol>;
  readonly mode: SyncMode;
  readonly sends: Send[] = [];
  readonly #linksFrom = new Map<Routine, Link[]>();
  readonly #linksTo = new Map<Routine, Link[]>();
  readonly #byRoot = new Map<MethodSymbol, Routine[]>();
  readonly #family: readonly SourceType[];
  #reads: Map<FieldSymbol, Use<'field'>[]> | undefined;
  #writes: Map<FieldSymbol, Write[]> | undefined;

  constructor(
    readonly type: SourceType,
    readonly project: Project,
  ) {
    const subclasses = project.subclassesOf(type);
    this.#family = [...sourceChain(type), ...subclasses];
    this.routines = this.#family
      .flatMap(callablesIn)
      .flatMap((method) => (method.origin && !method.instantiate ? [routineOf(method, method.origin)] : []));
    this.own = this.routines.filter(({ method }) => method.owner === type);
    this.fields = [...new Set([type, ...subclasses].flatMap(instanceFieldsOf))];
    this.synced = new Set(this.fields.filter((field) => syncOf(field)));
    this.mode = syncModeOf([type, ...subclasses].find((link) => !link.has('abstract')) ?? type);
    for (const routine of this.routines) append(this.#byRoot, rootOf(routine.method), routine);
    for (const routine of this.routines) for (const call of routine.calls) this.#link(call);
  }

  linksFrom(routine: Routine): readonly Link[] {
    return this.#linksFrom.get(routine) ?? [];
  }

  linksTo(routine: Routine): readonly Link[] {
    return this.#linksTo.get(routine) ?? [];
  }

  targetsOf(call: Call): Routine[] {
    return this.linksFrom(call.routine).flatMap((link) => (link.call === call ? [link.to] : []));
  }

  /** The routine's calls that pass the test, or lead to one of `leading`. */
  callsInto(routine: Routine, leading: ReadonlySet<Routine>, test: (call: Call) => boolean): Call[] {
    const linked = this.linksFrom(routine).flatMap(({ call, to }) => (leading.has(to) ? [call] : []));
    return [...routine.calls.filter(test), ...linked];
  }

  handlers(...events: readonly string[]): Routine[] {
    return this.routines.filter(({ event }) => event !== undefined && events.includes(event));
  }

  /** It holds no other script of the project, so its own code is likely to be the whole story. */
  get standsAlone(): boolean {
    return this.partners.length === 0;
  }

  /** By its name it tries something out, and may log, send or write only in order to show it. */
  get isTrial(): boolean {
    return /[Tt]est(s|er)?(?![a-z])|Experiment/.test(this.type.name);
  }

  /** The other scripts of the project that its fields hold. */
  get partners(): TypeSymbol[] {
    return this.fields
      .map(({ type }) => type.element ?? type)
      .filter((held) => !held.isPlatform && isBehaviour(held) && !this.type.ancestry.has(held));
  }

  /** The setters that a received value runs (NET-11). */
  get changeCallbacks(): Routine[] {
    return this.fields.flatMap((field) => this.#runBy(changeCallbackOf(field)?.setter));
  }

  /** Those of the synced fields. */
  get syncedCallbacks(): Routine[] {
    return [...this.synced].flatMap((field) => this.#runBy(changeCallbackOf(field)?.setter));
  }

  /** Only the engine, or a UI event, starts it: no script does, and no subclass takes its place. */
  isRoot(routine: Routine): boolean {
    const { method, event } = routine;
    if (this.#runBy(method).some((other) => other.method.owner.chain().indexOf(method.owner) > 0)) return false;
    if (event) return true;
    const isOffered = method.access === 'public' && method.parameters.length === 0 && !method.isStatic;
    const isUnused = this.linksTo(routine).length === 0 && !method.name.startsWith('get_');
    return isOffered && isUnused && !this.project.mayRun(method);
  }

  /** A player's action, or what looks like a button's method, leads straight to one of these. */
  followsAnAction(routines: readonly Routine[]): boolean {
    return [...this.leadingTo((routine) => routines.includes(routine), isImmediate)].some((routine) =>
      routine.event ? ACTION_EVENT.test(routine.event) : this.isRoot(routine),
    );
  }

  /** Everything that the starts lead to, themselves included, each with a start that does. */
  reachedFrom(starts: readonly Routine[], follows: (link: Link) => boolean = always): Map<Routine, Routine> {
    const reached = new Map(starts.map((start) => [start, start]));
    for (const [routine, start] of reached)
      for (const link of this.linksFrom(routine))
        if (!reached.has(link.to) && follows(link)) reached.set(link.to, start);
    return reached;
  }

  /** The routines that pass the test, and those that lead to one. */
  leadingTo(test: (routine: Routine) => boolean, follows: (link: Link) => boolean = always): Set<Routine> {
    const leading = new Set(this.routines.filter(test));
    for (const routine of leading)
      for (const link of this.linksTo(routine)) if (follows(link)) leading.add(link.call.routine);
    return leading;
  }

  /** To the field, or to a part of it. */
  writesTo(field: FieldSymbol): readonly Write[] {
    if (!this.#writes) {
      this.#writes = new Map();
      for (const { writes } of this.routines) {
        for (const write of writes) {
          const written = fieldBehind(write.target);
          if (written) append(this.#writes, written, write);
        }
      }
    }
    return this.#writes.get(field) ?? [];
  }

  readsOf(field: FieldSymbol): readonly Use<'field'>[] {
    if (!this.#reads) {
      this.#reads = new Map();
      for (const { fieldReads } of this.routines)
        for (const read of fieldReads) append(this.#reads, read.node.field, read);
    }
    return this.#reads.get(field) ?? [];
  }

  /** Neither the code nor the inspector ever gives it a value. */
  neverSets(field: FieldSymbol): boolean {
    return !field.initialiser && this.writesTo(field).length === 0 && !isSerialized(field);
  }

  /** It waits for a box in the inspector that is not ticked at first, and may never be. */
  isOptional(site: Site): boolean {
    return isGuarded(site, ({ condition, holds }) => {
      const flag = holds === true && condition.kind === 'field' ? condition.field : undefined;
      if (!flag || !isSerialized(flag) || this.writesTo(flag).length > 0) return false;
      const first = initialiserOf(flag)?.value;
      return !first || (first.kind === 'constant' && first.value === false);
    });
  }

  syncedWritesIn({ writes }: Routine): FieldWrite[] {
    return writes.flatMap((write) => {
      const field = fieldBehind(write.target);
      return field && this.synced.has(field) ? [{ write, field }] : [];
    });
  }

  #runBy(method: MethodSymbol | undefined): readonly Routine[] {
    return (method && this.#byRoot.get(rootOf(method))) ?? [];
  }

  #link(call: Call): void {
    const { method, receiver } = call;
    if (method.origin) {
      if (receiver && !isThis(receiver)) return;
      const isExact = receiver?.kind === 'this' && receiver.isBase;
      for (const to of this.#runBy(method)) if (!isExact || to.method === method) this.#add({ call, to, kind: 'now' });
      return;
    }
    const send = sendOf(call);
    if (!send) return;
    this.sends.push(send);
    const { name, kind } = send;
    if (name === undefined || !isThis(send.receiver)) return;
    const named = this.#family.flatMap((link) => methodsOf(link.declared(name)));
    for (const to of new Set(named.flatMap((target) => this.#runBy(target)))) this.#add({ call, to, kind });
  }

  #add(link: Link): void {
    append(this.#linksFrom, link.call.routine, link);
    append(this.#linksTo, link.to, link);
  }
}
