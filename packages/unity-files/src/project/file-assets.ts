import {
  type AssetLibrary,
  type AssetRef,
  assetKey,
  assetRef,
  type BakedLighting,
  builtinAsset,
  ClassId,
  type DocumentSource,
  type Id,
  type ImageHeader,
  type Importer,
  isAssetRef,
  type Material,
  type Mesh,
  type Problem,
  type ProjectSettings,
  type Properties,
  type Scene,
  sdkAsset,
  sizeOnceImported,
  type TerrainGround,
  type UnityDocument,
  type Value,
  WorldwrightError,
} from '@worldwright/scene';
import {
  builtinMaterial,
  builtinMesh,
  declaredShaderName,
  decodeMaterial,
  decodeMeshDocument,
} from '../assets/index.ts';
import { readLightingData } from '../assets/lighting-data.ts';
import { readSoundHeader, type SoundHeader } from '../assets/sound-header.ts';
import { readTerrainData } from '../assets/terrain-data.ts';
import { readImageHeader } from '../assets/texture/image-header.ts';
import { MAX_ASSET_DEPTH, MAX_FILE_BYTES } from '../limits.ts';
import { contentOf } from '../scenes/build-scene.ts';
import type { LoadedScene } from '../scenes/loaded-scene.ts';
import type { SceneLoader } from '../scenes/scene-loader.ts';
import { AssetReferences } from './asset-references.ts';
import { decodeText, isUnchanged, type Stamp } from './disk.ts';
import { FileCache, type FileContent } from './file-cache.ts';
import { absenceOf, type NativeFile } from './native-file.ts';
import { extensionOf, isModelPath, isTexturePath, normalisePath } from './paths.ts';
import type { ProjectIndex } from './project-index.ts';
import { readSettings } from './settings.ts';

const TERRAIN_FILE_ID = '15600000';
const LARGEST_LFS_POINTER = 1024;
/** Enough for most headers. A TIFF, or a JPEG with much metadata, is read whole. */
const IMAGE_HEAD_BYTES = 65_536;

/** What a decoder refuses is as good as absent. */
function unlessRefused<Result>(decode: () => Result): Result | undefined {
  try {
    return decode();
  } catch (error) {
    if (error instanceof WorldwrightError) return undefined;
    throw error;
  }
}

/** What a decoder refuses becomes a problem, which ends by saying what is `lost`. */
function orProblem<Result>(
  decode: (path: string, bytes: Uint8Array) => Result,
  lost: string,
): (content: FileContent) => Result | Problem {
  return ({ path, bytes = new Uint8Array() }) => {
    try {
      return decode(path, bytes);
    } catch (error) {
      if (!(error instanceof WorldwrightError)) throw error;
      return { code: 'unreadable', file: path, message: `${error.message} ${lost}` };
    }
  };
}

/** The assets of a project on disk. Unchanged files give the same objects again. */
export class FileAssets implements AssetLibrary {
  readonly #texts: FileCache<string | undefined>;
  readonly #sounds: FileCache<SoundHeader | undefined>;
  readonly #bakes: FileCache<BakedLighting | Problem>;
  readonly #terrains: FileCache<TerrainGround | Problem>;
  readonly #images = new Map<string, { stamp: Stamp; header: ImageHeader | undefined }>();
  readonly #references: AssetReferences;
  /** By the parsed document, which lives as long as its file is unchanged. */
  readonly #documents = new WeakMap<Properties, { key: string; document: UnityDocument }>();
  readonly #meshes = new WeakMap<UnityDocument, Mesh | undefined>();
  readonly #materials = new WeakMap<UnityDocument, { parent?: Material; shaderName?: string; material: Material }>();

  constructor(
    private readonly index: ProjectIndex,
    private readonly loader: SceneLoader,
  ) {
    this.#texts = new FileCache(
      index,
      ({ bytes }) => bytes && decodeText(bytes),
      () => {},
    );
    this.#sounds = new FileCache(index, ({ path, bytes }) => bytes && readSoundHeader(path, bytes));
    this.#bakes = new FileCache(index, orProblem(readLightingData, 'Its lightmaps are not drawn.'));
    this.#terrains = new FileCache(index, orProblem(readTerrainData, 'The terrain is not drawn.'));
    this.#references = new AssetReferences(loader, (guid) => index.pathOf(guid));
  }

  pathOf(guid: string): string | undefined {
    return this.index.pathOf(guid);
  }

  guidOf(path: string): string | undefined {
    return this.index.guidOf(path);
  }

  list(...extensions: string[]): string[] {
    return this.index.list(extensions);
  }

  readText(path: string): string | undefined {
    const normal = normalisePath(this.index.root, path);
    return normal && this.#texts.get(normal);
  }

  readBytes(path: string, length?: number): Uint8Array | undefined {
    const normal = normalisePath(this.index.root, path);
    return normal === undefined ? undefined : this.index.readBytes(normal, length);
  }

  sizeOf(path: string): number | undefined {
    const normal = normalisePath(this.index.root, path);
    return normal === undefined ? undefined : this.index.stampOf(normal)?.size;
  }

  hashOf(path: string): string | undefined {
    const normal = normalisePath(this.index.root, path);
    return normal && this.index.hashOf(normal);
  }

  importerOf(guid: string): Importer | undefined {
    const path = this.pathOf(guid);
    return path === undefined ? undefined : this.loader.importerOf(path);
  }

  documentsOf(guid: string): UnityDocument[] {
    const documents = this.#nativeFile(guid)?.readAll() ?? [];
    return documents.flatMap(({ fileId }) => this.document(assetRef(guid, fileId, 2)) ?? []);
  }

  readDocuments(path: string): DocumentSource[] | undefined {
    const normal = normalisePath(this.index.root, path);
    const file = normal === undefined ? undefined : this.loader.nativeFile(normal);
    const documents = file?.readAll();
    return file?.problems.length === 0 ? documents : undefined;
  }

  assetAt(path: string, typeChain: readonly string[]): AssetRef | undefined {
    const normal = normalisePath(this.index.root, path);
    const guid = normal && this.index.stampOf(normal) && this.guidOf(normal);
    return guid ? this.#references.find(normal, guid, typeChain) : undefined;
  }

  prefab(guid: string): Scene | undefined {
    return this.#loadPrefab(guid)?.scene;
  }

  prefabMember(ref: AssetRef): { prefab: Scene; id: Id } | undefined {
    const loaded = this.#loadPrefab(ref.$guid);
    const id = loaded?.idOf(ref.$fileId);
    return loaded && id !== undefined ? { prefab: loaded.scene, id } : undefined;
  }

  referenceInto(guid: string, id: Id): AssetRef {
    return assetRef(guid, this.#loadPrefab(guid)?.fileIdOf(id) ?? id, 3);
  }

  document(ref: AssetRef): UnityDocument | undefined {
    const file = this.#nativeFile(ref.$guid);
    const source = file?.documents.get(ref.$fileId);
    const raw = source && file?.read(source);
    if (!file || !source || !raw) return undefined;
    const known = this.#documents.get(raw);
    if (known?.key === assetKey(ref)) return known.document;
    const type = extensionOf(file.path) === '.prefab' ? 3 : 2;
    const properties = contentOf(raw, ({ $id }) => (file.documents.has($id) ? assetRef(ref.$guid, $id, type) : null));
    const document = { id: source.fileId, classId: source.classId, properties };
    this.#documents.set(raw, { key: assetKey(ref), document });
    return document;
  }

  mesh(ref: AssetRef): Mesh | undefined {
    if (builtinAsset(ref)) return builtinMesh(ref);
    const terrain = ref.$fileId === TERRAIN_FILE_ID ? this.terrain(ref.$guid) : undefined;
    if (terrain && 'mesh' in terrain) return terrain.mesh;
    const path = this.pathOf(ref.$guid);
    if (path && isModelPath(path)) return unlessRefused(() => this.loader.model(path)?.model?.mesh(ref.$fileId));
    const document = this.document(ref);
    if (document?.classId !== ClassId.mesh) return undefined;
    if (!this.#meshes.has(document)) {
      this.#meshes.set(
        document,
        unlessRefused(() => decodeMeshDocument(document.properties)),
      );
    }
    return this.#meshes.get(document);
  }

  material(ref: AssetRef): Material | undefined {
    return this.#material(ref, 0);
  }

  sound(ref: AssetRef): SoundHeader | undefined {
    const path = this.pathOf(ref.$guid);
    return path === undefined ? undefined : this.#sounds.get(path);
  }

  bakedLighting(guid: string): BakedLighting | Problem | undefined {
    const path = this.pathOf(guid);
    return path === undefined ? undefined : this.#bakes.get(path);
  }

  terrain(guid: string): TerrainGround | Problem | undefined {
    const path = this.pathOf(guid);
    return path === undefined ? undefined : this.#terrains.get(path);
  }

  image(guid: string): ImageHeader | undefined {
    const path = this.pathOf(guid);
    const stamp = path && isTexturePath(path) ? this.index.stampOf(path) : undefined;
    if (!path || !stamp) return undefined;
    const known = this.#images.get(path);
    if (known?.header && isUnchanged(known.stamp, stamp)) return known.header;
    const read = (length?: number): ImageHeader | undefined => {
      const bytes = this.index.readBytes(path, length);
      return bytes && readImageHeader(path, bytes);
    };
    const header = read(IMAGE_HEAD_BYTES) ?? (stamp.size > MAX_FILE_BYTES ? undefined : read());
    this.#images.set(path, { stamp, header });
    return header;
  }

  textureSize(ref: AssetRef): { width: number; height: number } | undefined {
    const header = this.image(ref.$guid);
    return header && sizeOnceImported(header, this.importerOf(ref.$guid)?.settings ?? {}, 'Standalone');
  }

  problemsOf(guid: string): readonly Problem[] {
    const path = this.pathOf(guid);
    if (path === undefined) return [];
    if (isModelPath(path)) return this.loader.model(path)?.loaded.scene.problems ?? [];
    if (!isTexturePath(path)) return this.loader.nativeFile(path)?.problems ?? [];
    const size = this.index.stampOf(path)?.size;
    if (size === undefined || size > LARGEST_LFS_POINTER) return [];
    const absence = absenceOf({ path, size, bytes: this.index.readBytes(path), hash: '' });
    return absence ? [absence] : [];
  }

  settings(): ProjectSettings {
    return readSettings({
      nativeFile: (path) => this.loader.nativeFile(path),
      readText: (path) => this.readText(path),
    });
  }

  #nativeFile(guid: string): NativeFile | undefined {
    const path = this.pathOf(guid);
    return path === undefined || isModelPath(path) || isTexturePath(path) ? undefined : this.loader.nativeFile(path);
  }

  #loadPrefab(guid: string): LoadedScene | undefined {
    const path = this.pathOf(guid);
    const loaded = path && (extensionOf(path) === '.prefab' || isModelPath(path)) ? this.loader.load(path) : undefined;
    return loaded?.scene.roots.length ? loaded : undefined;
  }

  #material(ref: AssetRef, depth: number): Material | undefined {
    if (builtinAsset(ref)) return builtinMaterial(ref);
    const path = this.pathOf(ref.$guid);
    if (path && isModelPath(path)) return this.loader.model(path)?.model?.material(ref.$fileId);
    const document = this.document(ref);
    if (document?.classId !== ClassId.material) return undefined;
    const { m_Parent, m_Shader } = document.properties;
    const parent = isAssetRef(m_Parent) && depth < MAX_ASSET_DEPTH ? this.#material(m_Parent, depth + 1) : undefined;
    const shaderName = this.#shaderName(m_Shader);
    const known = this.#materials.get(document);
    if (known && known.parent === parent && known.shaderName === shaderName) return known.material;
    const material = decodeMaterial(document.properties, { parent, shaderName });
    this.#materials.set(document, { parent, shaderName, material });
    return material;
  }

  #shaderName(shader: Value | undefined): string | undefined {
    if (!isAssetRef(shader)) return undefined;
    const builtin = builtinAsset(shader);
    if (builtin) return builtin.name;
    const path = this.pathOf(shader.$guid);
    return (path && declaredShaderName(this.readText(path) ?? '')) ?? sdkAsset(shader.$guid)?.name;
  }
}
