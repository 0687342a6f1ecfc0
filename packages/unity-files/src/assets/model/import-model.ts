import type { Material, Mesh, Properties, Scene } from '@worldwright/scene';
import { asBuffer } from '../../bytes.ts';
import { baseNameOf, extensionOf } from '../../project/paths.ts';
import { readFbx } from '../fbx/read-fbx.ts';
import { decoding, refuseLfsPointer, unsupportedFormat } from '../refusals.ts';
import { arrangeNodes } from './arrange-nodes.ts';
import { FileIds } from './file-ids.ts';
import { readImportSettings } from './import-settings.ts';
import { ModelAssets } from './model-assets.ts';
import { ModelPrefab } from './model-prefab.ts';
import { readObj } from './read-obj.ts';
import type { SourceModel } from './source-model.ts';

export interface ModelSource {
  readonly path: string;
  readonly guid: string;
  readonly bytes: Uint8Array;
  /** The meta's `ModelImporter` map. */
  readonly importer: Properties;
  readonly revision: string;
  /** The GUID of the nearest file with this name. Models name their textures and legacy materials that way. */
  readonly findGuid?: (fileName: string) => string | undefined;
}

export interface ImportedModel {
  /** Its ids are fileIDs. */
  readonly prefab: Scene;
  readonly meshIds: readonly string[];
  /** Decodes on first use, and throws if the geometry is damaged. */
  mesh(fileId: string): Mesh | undefined;
  material(fileId: string): Material | undefined;
}

/** Reads an FBX or an OBJ file as Unity imports it. */
export function importModel(source: ModelSource): ImportedModel {
  const { path, guid, importer, revision, findGuid } = source;
  const model = decoding(path, () => readModel(path, source.bytes));
  const settings = readImportSettings(importer);
  const scale = settings.globalScale * (settings.useFileScale ? model.metresPerUnit : 1);
  const context = { guid, settings, scale, findGuid, ids: new FileIds(importer) };
  const assets = new ModelAssets(context);
  const rootName = baseNameOf(path);
  const { root, objects, components } = new ModelPrefab(arrangeNodes(model, settings), rootName, context, assets);
  return {
    prefab: { path, kind: 'model', revision, roots: [root], objects, components, documents: new Map(), problems: [] },
    meshIds: assets.meshIds,
    mesh: (fileId) => decoding(path, () => assets.mesh(fileId)),
    material: (fileId) => assets.material(fileId),
  };
}

function readModel(path: string, bytes: Uint8Array): SourceModel {
  refuseLfsPointer(path, bytes);
  const extension = extensionOf(path);
  if (extension === '.fbx') return readFbx(path, asBuffer(bytes));
  if (extension === '.obj') return readObj(new TextDecoder().decode(bytes));
  throw unsupportedFormat(path, `a ${extension} model`, 'Export it as FBX or as OBJ.');
}
