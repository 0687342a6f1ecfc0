import { readFileSync, statSync } from 'node:fs';
import { isAssetRef, readList, WorldwrightError } from '@worldwright/scene';
import { LONGEST_SIDE, MAX_FILE_BYTES } from '../limits.ts';
import { isModelPath, isTexturePath } from '../project/paths.ts';
import { decodeTexture, type ImportedModel, importModel } from './index.ts';
import { refuseLfsPointer } from './refusals.ts';
import { readImageHeader } from './texture/image-header.ts';

/** What a look at a file, before it is imported, has found. */
export interface Inspection {
  /** Why it could not be checked. Unity may still import it. */
  unchecked?: string;
  /** The names of a model's materials. */
  materials?: string[];
}

/**
 * Refuses a model or picture that is damaged or too large, under the name `path`. With `headerOnly`, a picture whose
 * size can be read is not decoded.
 */
export async function inspectImport(path: string, location: string, headerOnly = false): Promise<Inspection> {
  if (!isModelPath(path) && !isTexturePath(path)) return {};
  if (statSync(location).size > MAX_FILE_BYTES) return { unchecked: `${path} is too large to be checked.` };
  const bytes = readFileSync(location);
  try {
    if (isModelPath(path)) return inspectModel(path, bytes);
    await inspectPicture(path, bytes, headerOnly);
    return {};
  } catch (error) {
    if (error instanceof WorldwrightError && error.code === 'UNSUPPORTED_FORMAT') return { unchecked: error.message };
    throw error;
  }
}

function inspectModel(path: string, bytes: Uint8Array): Inspection {
  const model = importModel({ path, bytes, guid: '', importer: {}, revision: '' });
  for (const id of model.meshIds) model.mesh(id);
  return { materials: listMaterialNames(model) };
}

function listMaterialNames({ prefab, material }: ImportedModel): string[] {
  const slots = [...prefab.components.values()].flatMap(({ properties }) => readList(properties.m_Materials));
  return [...new Set(slots.filter(isAssetRef).flatMap(({ $fileId }) => material($fileId)?.name ?? []))];
}

async function inspectPicture(path: string, bytes: Uint8Array, headerOnly: boolean): Promise<void> {
  refuseLfsPointer(path, bytes);
  const size = readImageHeader(path, bytes);
  if (size && Math.max(size.width, size.height) > LONGEST_SIDE) {
    throw new WorldwrightError(
      'TOO_LARGE',
      `${path} is ${size.width} x ${size.height} pixels, and Unity takes ${LONGEST_SIDE} a side at most.`,
      'Scale the image down.',
    );
  }
  if (!size || !headerOnly) await decodeTexture({ path, bytes, importer: { alphaUsage: '0' } }, 1);
}
