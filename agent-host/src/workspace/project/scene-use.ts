import { isPlatformPath, type Placement, type SceneUse } from '@worldwright/udonsharp';
import type { FileEditor } from '@worldwright/unity-files';
import { isUnchanged, type Stamp } from '@worldwright/unity-files/disk';
import { findersOf } from '../language/saved-names.ts';
import { instancesOf, listProgramAssets } from '../script-assets.ts';
import { isLastingTrigger } from './lasting-triggers.ts';
import { readBehaviours, type SavedBehaviours } from './saved-behaviours.ts';

type Files = Pick<FileEditor, 'assets' | 'scriptGuidOf' | 'stampOf'>;

type Behaviours = SavedBehaviours & { readonly isRead: boolean };

/** The answers that one version of a file has given. Its text is too large to keep. */
interface Notes {
  readonly stamp: Stamp | undefined;
  readonly names: Map<string, boolean | undefined>;
  behaviours?: Behaviours;
}

const SCENES = ['.unity', '.prefab'];
/** Clips, and the animation events in a model's import settings. */
const ANIMATIONS = ['.anim', '.fbx.meta'];
const GRAPH = 'VRC.Udon.Editor.ProgramSources.UdonGraphProgram.UdonGraphProgramAsset';
/** No string can hold much more. */
const LARGEST_FILE = 500_000_000;

/** Tells the lint how scenes and prefabs use scripts. A file is read when a finding first depends on it, and again once it changes. */
export class SavedSceneUse implements SceneUse {
  readonly #notes = new Map<string, Notes>();

  constructor(private readonly files: Files) {}

  placementsOf(scriptPath: string): Placement[] {
    const { assets } = this.files;
    const program = assets.guidOf(this.#programAssetOf(scriptPath) ?? '');
    if (!program) return [];
    const scenes = this.#list(SCENES).map((path) => ({ guid: assets.guidOf(path), ...this.#behavioursIn(path) }));
    const onPlayerObjects = new Set(
      scenes.flatMap(({ instances }) => instances.filter((one) => one.isOnPlayerObject).map(({ prefab }) => prefab)),
    );
    for (const prefab of onPlayerObjects)
      for (const inner of scenes.find(({ guid }) => guid === prefab)?.instances ?? [])
        onPlayerObjects.add(inner.prefab);
    const overrides = scenes.flatMap(({ syncOverrides }) => syncOverrides);
    return scenes.flatMap(({ guid = '', behaviours }) =>
      behaviours
        .filter((behaviour) => behaviour.program === program)
        .flatMap(({ fileId, program: _, ...saved }) => {
          const placement = { ...saved, isOnPlayerObject: saved.isOnPlayerObject || onPlayerObjects.has(guid) };
          const chosen = overrides.filter((override) => override.prefab === guid && override.fileId === fileId);
          return [placement, ...chosen.map(({ syncMethod }) => ({ ...placement, syncMethod }))];
        }),
    );
  }

  names(method: string): boolean | undefined {
    const finders = findersOf(method);
    let isKnown = true;
    for (const path of this.#senders()) {
      const { names } = this.#notesOn(path);
      if (names.get(method) === undefined) {
        const bytes = this.#read(path);
        names.set(method, bytes && finders.text(finders.excerpt(bytes)) >= 0);
      }
      if (names.get(method)) return true;
      isKnown &&= names.get(method) === false || !SCENES.some((ending) => path.endsWith(ending));
    }
    return isKnown ? false : undefined;
  }

  /** A script that Unity has not compiled yet is new, and its place is still to come. */
  isLeftOver(scriptPath: string): boolean {
    const { assets } = this.files;
    const asset = scriptPath.startsWith('Assets/') ? this.#programAssetOf(scriptPath) : undefined;
    const program = asset && assets.guidOf(asset);
    if (!program || !/^ {2}compiledVersion: [1-9]/m.test(assets.readText(asset) ?? '')) return false;
    const mayHold = (path: string): boolean => {
      const { behaviours, isRead } = this.#behavioursIn(path);
      return !isRead || behaviours.some((behaviour) => behaviour.program === program);
    };
    const worlds = this.#list(['.unity']);
    return worlds.length > 0 && ![...worlds, ...this.#list(['.prefab'])].some(mayHold);
  }

  isLastingTrigger(name: string): boolean {
    return isLastingTrigger(this.files.assets, name);
  }

  /** The same answers, but with every script taken to be in use. */
  withAllInUse(): SceneUse {
    return {
      placementsOf: (path) => this.placementsOf(path),
      names: (name) => this.names(name),
      isLastingTrigger: (name) => this.isLastingTrigger(name),
      isLeftOver: () => false,
    };
  }

  #programAssetOf(scriptPath: string): string | undefined {
    return listProgramAssets(this.files).find((program) => program.scriptPath === scriptPath)?.path;
  }

  *#senders(): Iterable<string> {
    yield* this.#list(SCENES);
    yield* this.#list(ANIMATIONS);
    yield* instancesOf(this.files, GRAPH);
  }

  #list(endings: readonly string[]): string[] {
    return this.files.assets.list(...endings).filter((path) => !isPlatformPath(path));
  }

  #behavioursIn(path: string): Behaviours {
    const notes = this.#notesOn(path);
    if (!notes.behaviours) {
      const bytes = this.#read(path);
      notes.behaviours = { ...readBehaviours(bytes ?? new Uint8Array()), isRead: bytes !== undefined };
    }
    return notes.behaviours;
  }

  #notesOn(path: string): Notes {
    const stamp = this.files.stampOf(path);
    const known = this.#notes.get(path);
    const notes = known && isUnchanged(known.stamp, stamp) ? known : { stamp, names: new Map() };
    this.#notes.set(path, notes);
    return notes;
  }

  /** Undefined for a file that is binary, locked, too large or not downloaded. */
  #read(path: string): Uint8Array | undefined {
    const { assets } = this.files;
    const bytes = (assets.sizeOf(path) ?? 0) > LARGEST_FILE ? undefined : assets.readBytes(path);
    const start = new TextDecoder().decode(bytes?.subarray(0, 8));
    return start.startsWith('%YAML') || /\.meta$/i.test(path) ? bytes : undefined;
  }
}
