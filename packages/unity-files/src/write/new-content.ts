import { ClassId, type DocumentSource, type FileWrite, type Properties, WorldwrightError } from '@worldwright/scene';
import { decodeText } from '../project/disk.ts';
import { extensionOf, isModelPath, isTexturePath } from '../project/paths.ts';
import { insertAfter } from '../properties.ts';
import { printBlock } from '../yaml/printer.ts';
import { compareFileIds, PREAMBLE, parseUnityFile, printDocument } from '../yaml/unity-file.ts';
import { toMapNode } from '../yaml/values.ts';
import { Content } from './content.ts';
import { patchValues } from './patch-values.ts';
import { applyByteSplices } from './splices.ts';

/** Adds the links that Unity writes after `m_ObjectHideFlags`, and then `structure`. */
export function withHeader(properties: Properties, structure: Properties = {}): Properties {
  const header = { m_CorrespondingSourceObject: null, m_PrefabInstance: null, m_PrefabAsset: null, ...structure };
  return { ...insertAfter(properties, 'm_ObjectHideFlags', header), ...structure };
}

function completed(document: DocumentSource): DocumentSource {
  const { classId, properties } = document;
  const isScripted = classId === ClassId.monoBehaviour;
  const hasHeader =
    isScripted || 'm_GameObject' in properties || ('m_Name' in properties && 'm_ObjectHideFlags' in properties);
  if (!hasHeader || 'm_CorrespondingSourceObject' in properties) return document;
  const structure = isScripted || 'm_GameObject' in properties ? { m_GameObject: properties.m_GameObject ?? null } : {};
  return { ...document, properties: withHeader(properties, structure) };
}

function printFile(path: string, documents: readonly DocumentSource[], newline: string): string {
  if (new Set(documents.map(({ fileId }) => fileId)).size < documents.length) {
    throw new WorldwrightError('BAD_EDIT', `Two documents of ${path} have the same fileID.`, 'Give each its own.');
  }
  const printed = documents.map((document) => ({ ...document, text: printDocument(completed(document), newline) }));
  if (extensionOf(path) === '.unity') printed.sort((a, b) => compareFileIds(a.fileId, b.fileId));
  return PREAMBLE.replaceAll('\n', newline) + printed.map(({ text }) => text).join('');
}

/** Documents keep the line ends of the file that they replace. */
export function encodeContent(
  { path, content, replaces }: FileWrite,
  replaced: Content | undefined,
  read: (source: string) => Content,
): Content | undefined {
  if (content === null) return undefined;
  if (content instanceof Uint8Array) return Content.of(content);
  if (typeof content === 'string') return Content.of(Buffer.from(content));
  if ('copyOf' in content) return read(content.copyOf);
  if ('length' in content) {
    const { newline } = parseUnityFile(replaced ? decodeText(replaced.head(64)) : '');
    return Content.of(Buffer.from(printFile(path, content, newline)));
  }
  if (!replaced) throw new WorldwrightError('NOT_FOUND', `The project has no file ${path}.`, 'Write it whole.');
  if (!('splices' in content)) return Content.of(patchValues(path, replaced.bytes(), content));
  if (!replaces) throw new WorldwrightError('BAD_EDIT', `A patch of ${path} names no hash.`, 'Give "replaces".');
  return Content.of(applyByteSplices(path, replaced.rope(), content.splices));
}

const USER_FIELDS: Properties = { userData: '', assetBundleName: '', assetBundleVariant: '' };

function importer(name: string, fields: Properties = {}): Properties {
  return { [name]: { externalObjects: {}, ...fields, ...USER_FIELDS } };
}

function importerFor(path: string, content: Content): Properties {
  const extension = extensionOf(path);
  if (extension === '.unity') return importer('DefaultImporter');
  if (extension === '.prefab') return importer('PrefabImporter');
  if (extension === '.cs') {
    const fields = { serializedVersion: '2', defaultReferences: [], executionOrder: '0', icon: { instanceID: '0' } };
    return importer('MonoImporter', fields);
  }
  if (/^\.(txt|json|md|xml|csv|bytes)$/.test(extension)) return importer('TextScriptImporter');
  if (isModelPath(path)) {
    // References into the model are hashed ids, so the meta has to name that scheme.
    const settings = { serializedVersion: '22200', externalObjects: {}, meshes: { fileIdsGeneration: '2' } };
    return { ModelImporter: { ...settings, ...USER_FIELDS } };
  }
  const isNative = !isTexturePath(path) && decodeText(content.head(8)).startsWith('%YAML');
  // For other kinds Unity adds the importer's own defaults, and keeps the GUID.
  if (!isNative) return {};
  const { documents } = parseUnityFile(decodeText(content.bytes()));
  const main = documents.find(({ classId, fileId }) => fileId === `${classId}00000`) ?? documents[0];
  return importer('NativeFormatImporter', { mainObjectFileID: main?.fileId ?? '0' });
}

/** Without `content`, the meta of a folder. */
export function newMeta(path: string, guid: string, content?: Content): Uint8Array {
  const rest = content ? importerFor(path, content) : { folderAsset: 'yes', ...importer('DefaultImporter') };
  return Buffer.from(`${printBlock(toMapNode({ fileFormatVersion: '2', guid, ...rest }), 0, '\n')}\n`);
}
