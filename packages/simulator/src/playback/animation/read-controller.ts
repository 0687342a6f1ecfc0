import {
  type AssetLibrary,
  type AssetRef,
  assetKey,
  isAssetRef,
  type Properties,
  readBoolean,
  readList,
  readMap,
  readMaps,
  readNumber,
  readText,
  type Value,
} from '@worldwright/scene';
import { readClip } from './clip.ts';
import type { Controller, LayerPlan, Machine, State, Transition } from './controller.ts';
import { BlendType, leavesOf, type Motion } from './motion.ts';
import { type Parameter, ParameterKind, stringToHash } from './parameters.ts';

/** Of blend trees, and of override controllers. Only a damaged file, with a cycle, comes near it. */
const MAX_DEPTH = 16;

function keyOf(ref: Value | undefined): string {
  return isAssetRef(ref) ? assetKey(ref) : '';
}

function readParameter({ m_Name, m_Type, m_DefaultFloat, m_DefaultInt, m_DefaultBool }: Properties): Parameter {
  const kind = readNumber(m_Type);
  const saved =
    kind === ParameterKind.float ? m_DefaultFloat : kind === ParameterKind.int ? m_DefaultInt : m_DefaultBool;
  const initial = readNumber(saved);
  return { name: readText(m_Name), kind, initial: kind === ParameterKind.float ? Math.fround(initial) : initial };
}

class LayerReader {
  readonly #assets: AssetLibrary;
  readonly #overrides: ReadonlyMap<string, Value>;
  readonly #nodes = new Map<string, State | Machine>();
  /** Transitions point forwards, so they are read once every node exists. */
  readonly #links: (() => void)[] = [];
  readonly #anyState: Transition[] = [];
  readonly #reads = new Set<string>();

  constructor(assets: AssetLibrary, overrides: ReadonlyMap<string, Value>) {
    this.#assets = assets;
    this.#overrides = overrides;
  }

  read(saved: Properties, isBase: boolean): LayerPlan {
    const name = readText(saved.m_Name);
    const root = this.#machine(saved.m_StateMachine, undefined, name);
    for (const link of this.#links) link();
    const states = [...this.#nodes.values()].filter((node) => node.kind === 'state');
    const masked = readMaps(this.#open(saved.m_Mask)?.m_Elements).filter(({ m_Weight }) => readNumber(m_Weight) === 0);
    const clips = states
      .flatMap(({ motion }) => leavesOf(motion))
      .flatMap((leaf) => (leaf.kind === 'clip' ? leaf.clip : []));
    return {
      name,
      weight: isBase ? 1 : readNumber(saved.m_DefaultWeight),
      isAdditive: !isBase && readBoolean(saved.m_BlendingMode),
      masked: new Set(masked.map(({ m_Path }) => readText(m_Path))),
      root,
      states,
      anyState: this.#anyState,
      clips: new Set(clips),
      hasEvents: clips.some(({ events }) => events.length > 0),
      reads: this.#reads,
    };
  }

  #open(ref: Value | undefined): Properties | undefined {
    return isAssetRef(ref) ? this.#assets.document(ref)?.properties : undefined;
  }

  #parameter(saved: Value | undefined): string {
    this.#reads.add(readText(saved));
    return readText(saved);
  }

  #machine(ref: Value | undefined, parent: Machine | undefined, path: string): Machine {
    const machine: Machine = { kind: 'machine', parent, defaultState: undefined, entries: [], exits: [] };
    const saved = this.#nodes.has(keyOf(ref)) ? undefined : this.#open(ref);
    if (!saved) return machine;
    this.#nodes.set(keyOf(ref), machine);
    this.#links.push(() => this.#link(machine, saved));
    for (const { m_State } of readMaps(saved.m_ChildStates)) this.#state(m_State, machine, path);
    for (const { m_StateMachine } of readMaps(saved.m_ChildStateMachines)) {
      this.#machine(m_StateMachine, machine, `${path}.${readText(this.#open(m_StateMachine)?.m_Name)}`);
    }
    return machine;
  }

  #link(machine: Machine, saved: Properties): void {
    const first = this.#nodes.get(keyOf(saved.m_DefaultState));
    machine.defaultState = first?.kind === 'state' ? first : undefined;
    machine.entries = this.#transitions(saved.m_EntryTransitions);
    this.#anyState.push(...this.#transitions(saved.m_AnyStateTransitions));
    for (const { first: child, second } of readMaps(saved.m_StateMachineTransitions)) {
      const inner = this.#nodes.get(keyOf(child));
      if (inner?.kind === 'machine') inner.exits = this.#transitions(second);
    }
  }

  #state(ref: Value | undefined, machine: Machine, path: string): void {
    const saved = this.#open(ref);
    if (!saved) return;
    const parameter = (key: string): string | undefined =>
      readBoolean(saved[`${key}Active`]) ? this.#parameter(saved[key]) : undefined;
    const motion = this.#motion(saved.m_Motion, 0);
    const state: State = {
      kind: 'state',
      machine,
      nameHash: stringToHash(readText(saved.m_Name)),
      pathHash: stringToHash(`${path}.${readText(saved.m_Name)}`),
      tagHash: stringToHash(readText(saved.m_Tag)),
      motion,
      unread: leavesOf(motion).find((leaf) => leaf.kind === 'unread')?.what,
      speed: readNumber(saved.m_Speed, 1),
      speedParameter: parameter('m_SpeedParameter'),
      timeParameter: parameter('m_TimeParameter'),
      cycleOffset: readNumber(saved.m_CycleOffset),
      writesDefaults: readBoolean(saved.m_WriteDefaultValues, true),
      transitions: [],
    };
    this.#nodes.set(keyOf(ref), state);
    this.#links.push(() => {
      state.transitions = this.#transitions(saved.m_Transitions);
    });
  }

  #transitions(refs: Value | undefined): Transition[] {
    const all = readList(refs)
      .map((ref) => this.#open(ref))
      .filter((saved) => saved !== undefined);
    const heard = all.filter(({ m_Mute }) => !readBoolean(m_Mute));
    const solo = heard.filter(({ m_Solo }) => readBoolean(m_Solo));
    return (solo.length > 0 ? solo : heard).flatMap((saved) => {
      const to = this.#nodes.get(keyOf(saved.m_DstState) || keyOf(saved.m_DstStateMachine));
      if (!to && !readBoolean(saved.m_IsExit)) return [];
      return {
        to,
        conditions: readMaps(saved.m_Conditions).map(({ m_ConditionMode, m_ConditionEvent, m_EventTreshold }) => ({
          mode: readNumber(m_ConditionMode),
          parameter: this.#parameter(m_ConditionEvent),
          threshold: Math.fround(readNumber(m_EventTreshold)),
        })),
        exitTime: readBoolean(saved.m_HasExitTime) ? readNumber(saved.m_ExitTime) : undefined,
        duration: readNumber(saved.m_TransitionDuration),
        isFixed: readBoolean(saved.m_HasFixedDuration),
        offset: readNumber(saved.m_TransitionOffset),
        interruption: readNumber(saved.m_InterruptionSource),
        isOrdered: readBoolean(saved.m_OrderedInterruption, true),
        mayRepeat: readBoolean(saved.m_CanTransitionToSelf, true),
      };
    });
  }

  #motion(original: Value | undefined, depth: number): Motion {
    const ref = this.#overrides.get(keyOf(original)) ?? original;
    if (!isAssetRef(ref)) return { kind: 'none' };
    const saved = depth < MAX_DEPTH ? this.#open(ref) : undefined;
    if (!saved) return { kind: 'unread', what: `a clip in ${this.#assets.pathOf(ref.$guid) ?? 'a missing file'}` };
    if (saved.m_Childs === undefined) return { kind: 'clip', clip: readClip(saved) };
    const type = readNumber(saved.m_BlendType);
    if (!Object.values<number>(BlendType).includes(type)) return { kind: 'unread', what: 'a directional blend tree' };
    return {
      kind: 'tree',
      type,
      parameters: [this.#parameter(saved.m_BlendParameter), this.#parameter(saved.m_BlendParameterY)],
      isNormalised: readBoolean(saved.m_NormalizedBlendValues),
      children: readMaps(saved.m_Childs).map((child) => ({
        motion: this.#motion(child.m_Motion, depth + 1),
        x: readNumber(type === BlendType.linear ? child.m_Threshold : readMap(child.m_Position).x),
        y: readNumber(readMap(child.m_Position).y),
        speed: readNumber(child.m_TimeScale, 1),
        parameter: this.#parameter(child.m_DirectBlendParameter),
      })),
    };
  }
}

/** Undefined if the file is missing or unreadable. */
export function readController(
  assets: AssetLibrary,
  ref: AssetRef,
  overrides: ReadonlyMap<string, Value> = new Map(),
  depth = 0,
): Controller | undefined {
  const saved = assets.document(ref)?.properties ?? {};
  if (isAssetRef(saved.m_Controller) && depth < MAX_DEPTH) {
    const own = readMaps(saved.m_Clips).flatMap(({ m_OriginalClip, m_OverrideClip }): [string, Value][] =>
      isAssetRef(m_OverrideClip) ? [[keyOf(m_OriginalClip), m_OverrideClip]] : [],
    );
    return readController(assets, saved.m_Controller, new Map([...own, ...overrides]), depth + 1);
  }
  if (saved.m_AnimatorParameters === undefined) return undefined;
  const parameters = readMaps(saved.m_AnimatorParameters).map(readParameter);
  const layers = readMaps(saved.m_AnimatorLayers);
  return {
    parameters: new Map(
      parameters.flatMap((parameter) => [parameter.name, stringToHash(parameter.name)].map((key) => [key, parameter])),
    ),
    layers: layers.map((layer, at) => new LayerReader(assets, overrides).read(layer, at === 0)),
    gaps: layers
      .filter(({ m_SyncedLayerIndex }) => readNumber(m_SyncedLayerIndex, -1) >= 0)
      .map(({ m_Name }) => `the synced layer "${readText(m_Name)}"`),
  };
}
