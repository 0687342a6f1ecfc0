import {
  type AssetRef,
  assetRef,
  ClassId,
  componentType,
  isAssetRef,
  nativeClassName,
  platformScriptName,
  readList,
  readMap,
  readText,
  type Scene,
  type Value,
} from '@worldwright/scene';
import type { SceneLoader } from '../scenes/scene-loader.ts';
import { baseNameOf, extensionOf, isModelPath, isTexturePath } from './paths.ts';

/** Something in a file that a field can refer to. */
interface Candidate {
  readonly fileId: string;
  /** Its class and bases, without namespaces. */
  readonly types: readonly string[];
}

const IMPORTED_ASSETS: readonly (Candidate & { extensions: RegExp })[] = [
  { extensions: /^\.cs$/, fileId: '11500000', types: ['MonoScript', 'TextAsset'] },
  { extensions: /^\.(txt|json|xml|csv|bytes|html?|yaml|md|fnt)$/, fileId: '4900000', types: ['TextAsset'] },
  { extensions: /^\.shader$/, fileId: '4800000', types: ['Shader'] },
  { extensions: /^\.(wav|mp3|ogg|aiff?|flac)$/, fileId: '8300000', types: ['AudioClip'] },
  { extensions: /^\.(mp4|mov|webm|m4v)$/, fileId: '32900000', types: ['VideoClip'] },
  { extensions: /^\.(ttf|otf)$/, fileId: '12800000', types: ['Font'] },
];

const NATIVE_BASES: ReadonlyMap<string, readonly string[]> = new Map([
  ['AnimatorController', ['RuntimeAnimatorController']],
  ['AnimatorOverrideController', ['RuntimeAnimatorController']],
  ['AnimationClip', ['Motion']],
  ['AudioMixerController', ['AudioMixer']],
  ['AudioMixerGroupController', ['AudioMixerGroup']],
  ['Texture2D', ['Texture']],
  ['Texture3D', ['Texture']],
  ['Texture2DArray', ['Texture']],
  ['Cubemap', ['Texture']],
  ['RenderTexture', ['Texture']],
  ['CustomRenderTexture', ['RenderTexture', 'Texture']],
]);

function shortName(type: string): string {
  return type.slice(type.lastIndexOf('.') + 1);
}

/** Finds, in one file, the asset that fits a field. */
export class AssetReferences {
  constructor(
    private readonly loader: SceneLoader,
    private readonly pathOf: (guid: string) => string | undefined,
  ) {}

  find(path: string, guid: string, typeChain: readonly string[]): AssetRef | undefined {
    const chain = typeChain.map(shortName);
    const [wanted = 'Object'] = chain;
    const imported = this.#imported(path);
    const candidates = imported ?? this.#native(path);
    const fitting = candidates.find(({ types }) => wanted === 'Object' || types.includes(wanted));
    // Only the compiler knows a script's bases, so any scripted asset may be of the wanted class.
    const scripted = chain.includes('ScriptableObject')
      ? candidates.find(({ types }) => types.includes('ScriptableObject'))
      : undefined;
    const found = fitting ?? scripted;
    return found && assetRef(guid, found.fileId, imported ? 3 : 2);
  }

  #imported(path: string): Candidate[] | undefined {
    const extension = extensionOf(path);
    if (isTexturePath(path) || extension === '.exr' || extension === '.hdr') return this.#texture(path);
    if (extension === '.prefab' || isModelPath(path)) return this.#prefab(path);
    const known = IMPORTED_ASSETS.find(({ extensions }) => extensions.test(extension));
    return known && [known];
  }

  #texture(path: string): Candidate[] {
    const { textureShape, textureType, spriteMode, spriteSheet } = this.loader.importerOf(path)?.settings ?? {};
    if (textureShape === '2') return [{ fileId: '8900000', types: ['Cubemap', 'Texture'] }];
    const [firstOfSheet] = readList(readMap(spriteSheet).sprites);
    const sprite = spriteMode === '2' ? readText(readMap(firstOfSheet).internalID) : '21300000';
    const sprites = textureType === '8' && sprite !== '' ? [{ fileId: sprite, types: ['Sprite'] }] : [];
    return [{ fileId: '2800000', types: ['Texture2D', 'Texture'] }, ...sprites];
  }

  #prefab(path: string): Candidate[] {
    const loaded = this.loader.load(path);
    const root = loaded?.scene.objects.get(loaded.scene.roots[0] ?? '');
    if (!loaded || !root) return [];
    const model = isModelPath(path) ? this.loader.model(path)?.model : undefined;
    return [
      { fileId: loaded.fileIdOf(root.id), types: ['GameObject'] },
      ...root.components.map((id) => ({ fileId: loaded.fileIdOf(id), types: componentTypes(loaded.scene, id) })),
      ...(model?.meshIds ?? []).map((fileId) => ({ fileId, types: ['Mesh'] })),
      ...[...loaded.scene.components.values()]
        .flatMap(({ properties }) => readList(properties.m_Materials))
        .filter(isAssetRef)
        .filter(({ $guid, $fileId }) => this.pathOf($guid) === path && model?.material($fileId))
        .map(({ $fileId }) => ({ fileId: $fileId, types: ['Material'] })),
    ];
  }

  #native(path: string): Candidate[] {
    const file = extensionOf(path) === '.unity' ? undefined : this.loader.nativeFile(path);
    if (!file) return [];
    const main = this.loader.importerOf(path)?.settings.mainObjectFileID;
    return [...file.documents.values()]
      .sort((a, b) => Number(b.fileId === main) - Number(a.fileId === main))
      .map((document) => {
        const name = nativeClassName(document.classId) ?? '';
        const types =
          document.classId === ClassId.monoBehaviour
            ? [this.#scriptName(file.read(document)?.m_Script), 'ScriptableObject']
            : [name, ...(NATIVE_BASES.get(name) ?? [])];
        return { fileId: document.fileId, types };
      });
  }

  #scriptName(script: Value | undefined): string {
    if (!isAssetRef(script)) return '';
    return shortName(platformScriptName(script) ?? baseNameOf(this.pathOf(script.$guid) ?? ''));
  }
}

function componentTypes(scene: Scene, id: string): string[] {
  const type = scene.components.get(id)?.type ?? '';
  return [type, ...(componentType(type)?.bases ?? [])].map(shortName);
}
