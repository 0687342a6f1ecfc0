import { isPlatformPath, type Placement, type ProgramAsset, type SceneUse } from '@worldwright/udonsharp';
import { instancesOf, listProgramAssets, lockedPackages } from '../script-assets.ts';
import { isLastingTrigger } from './lasting-triggers.ts';
import type { SavedBehaviours } from './saved-behaviours.ts';
import type { SavedFiles } from './saved-files.ts';

const SCENES = ['.unity', '.prefab'];
/** Clips, and the animation events in a model's import settings. */
const ANIMATIONS = ['.anim', '.fbx.meta'];
const GRAPH = 'VRC.Udon.Editor.ProgramSources.UdonGraphProgram.UdonGraphProgramAsset';

/** Tells one run of the lint how scenes and prefabs use scripts. It looks at them when a finding first depends on them. */
export class SavedSceneUse implements SceneUse {
  readonly #named = new Map<string, boolean | undefined>();
  #programAssets: readonly ProgramAsset[] | undefined;
  #scenes: (SavedBehaviours & { guid: string })[] | undefined;
  readonly #programs: (ReadonlySet<string> | undefined)[] = [];

  constructor(
    private readonly saved: SavedFiles,
    /** Whoever names a script, or has it open, is working on it. */
    private readonly isAtHand: (scriptPath: string) => boolean,
  ) {}

  placementsOf(scriptPath: string): Placement[] {
    const { assets } = this.saved.files;
    const program = assets.guidOf(this.#programAssetOf(scriptPath) ?? '');
    if (!program) return [];
    this.#scenes ??= this.#list(SCENES).map((path) => ({
      guid: assets.guidOf(path) ?? '',
      ...this.saved.behavioursIn(path),
    }));
    const scenes = this.#scenes;
    const onPlayerObjects = new Set(
      scenes.flatMap(({ instances }) => instances.filter((one) => one.isOnPlayerObject).map(({ prefab }) => prefab)),
    );
    for (const prefab of onPlayerObjects)
      for (const inner of scenes.find(({ guid }) => guid === prefab)?.instances ?? [])
        onPlayerObjects.add(inner.prefab);
    const overrides = scenes.flatMap(({ syncOverrides }) => syncOverrides);
    return scenes.flatMap(({ guid, behaviours }) =>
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
    if (!this.#named.has(method)) this.#named.set(method, this.#search(method));
    return this.#named.get(method);
  }

  isLastingTrigger(name: string): boolean {
    return isLastingTrigger(this.saved.files.assets, name);
  }

  isInstalled(scriptPath: string): boolean {
    const isItsPackage = ([name]: [string, unknown]): boolean => scriptPath.startsWith(`Packages/${name}/`);
    return (
      !this.isAtHand(scriptPath) &&
      scriptPath.startsWith('Packages/') &&
      lockedPackages(this.saved.files.assets).some(isItsPackage)
    );
  }

  /** A script that Unity has not compiled yet is new, and its place is still to come. */
  isLeftOver(scriptPath: string): boolean {
    const { assets } = this.saved.files;
    const asset = !this.isAtHand(scriptPath) && scriptPath.startsWith('Assets/') && this.#programAssetOf(scriptPath);
    const program = asset && assets.guidOf(asset);
    if (!program || !/^ {2}compiledVersion: [1-9]/m.test(assets.readText(asset) ?? '')) return false;
    const paths = this.#list(SCENES);
    const mayHold = (path: string, index: number): boolean => {
      this.#programs[index] ??= this.saved.programsIn(path);
      return this.#programs[index]?.has(program) ?? true;
    };
    return paths.some((path) => /\.unity$/i.test(path)) && !paths.some(mayHold);
  }

  #search(method: string): boolean | undefined {
    let isKnown = true;
    for (const path of this.#senders()) {
      const found = this.saved.hasName(path, method);
      if (found) return true;
      isKnown &&= found === false || !SCENES.some((ending) => path.endsWith(ending));
    }
    return isKnown ? false : undefined;
  }

  #programAssetOf(scriptPath: string): string | undefined {
    this.#programAssets ??= listProgramAssets(this.saved.files);
    return this.#programAssets.find((program) => program.scriptPath === scriptPath)?.path;
  }

  *#senders(): Iterable<string> {
    yield* this.#list(SCENES);
    yield* this.#list(ANIMATIONS);
    yield* instancesOf(this.saved.files, GRAPH);
  }

  #list(endings: readonly string[]): string[] {
    return this.saved.files.assets.list(...endings).filter((path) => !isPlatformPath(path));
  }
}
