/* Reads a scene's Udon behaviours from its text: to build the scene, with its prefabs and models, takes seconds. */
import { assetRef, platformScriptName } from '@worldwright/scene';
import type { Placement } from '@worldwright/udonsharp';

export interface SavedBehaviour extends Placement {
  readonly fileId: string;
  /** The GUID of its program asset. */
  readonly program: string;
}

export interface SavedBehaviours {
  readonly behaviours: readonly SavedBehaviour[];
  /** The prefabs that it places, by GUID. */
  readonly instances: readonly { readonly prefab: string; readonly isOnPlayerObject: boolean }[];
  /** What its instances choose for a prefab's behaviour. */
  readonly syncOverrides: readonly (Pick<SavedBehaviour, 'fileId' | 'syncMethod'> & { readonly prefab: string })[];
}

interface Component {
  readonly fileId: string;
  readonly object: string;
  /** Undefined for a script of the project. */
  readonly type: string | undefined;
  readonly text: string;
}

const DOCUMENT_START = Buffer.from('\n--- !u!');
const SCRIPT = /\bm_GameObject: \{fileID: (-?\d+)\}[^{]*\bm_Script: \{fileID: (-?\d+),\s+guid: (\w+)/;
const SYNC_OVERRIDE = /\{fileID: (-?\d+),\s+guid: (\w+),\s+type: \d\}\s+propertyPath: _syncMethod\s+value: (\d)/g;
const CARRIERS = ['VRC.SDK3.Components.VRCPickup', 'VRC.SDK3.Components.VRCObjectSync'];
const PLAYER_OBJECT = 'VRC.SDK3.Components.VRCPlayerObject';
const UDON_BEHAVIOUR = 'VRC.Udon.UdonBehaviour';
const SYNC_METHODS: readonly (Placement['syncMethod'] | undefined)[] = [undefined, 'none', 'continuous', 'manual'];

export function readBehaviours(bytes: Buffer): SavedBehaviours {
  const documents = splitDocuments(bytes);
  const ofClass = (...ids: number[]): string[] =>
    documents.filter(({ classId }) => ids.includes(classId)).map(({ text }) => text());
  const onObject = new Map<string, Component[]>();
  for (const component of ofClass(114).flatMap(readComponent))
    if (!onObject.get(component.object)?.push(component)) onObject.set(component.object, [component]);
  const components = [...onObject.values()].flat();
  const playerObjects = new Set(components.filter(({ type }) => type === PLAYER_OBJECT).map(({ object }) => object));
  const parents = readParents(playerObjects.size > 0 ? ofClass(1, 4, 224, 1001) : []);
  const isOnPlayerObject = (id: string): boolean => lineageOf(id, parents).some((link) => playerObjects.has(link));
  const fromPrefabs = new Set(ofClass(1).flatMap((object) => /^1 &(-?\d+) stripped/.exec(object)?.[1] ?? []));

  const behaviours = components.flatMap(({ fileId, object, type, text: body }): SavedBehaviour[] => {
    const program = type === UDON_BEHAVIOUR ? guidIn(body, 'programSource') : undefined;
    if (program === undefined) return [];
    const beside = onObject.get(object) ?? [];
    const own = beside.filter((other) => other.text === body || idIn(other.text, 'BackingUdonBehaviour') === fileId);
    const chosen = SYNC_METHODS[Number(/\b_syncMethod: (\d)/.exec(body)?.[1])];
    return [
      {
        fileId,
        program,
        syncMethod: chosen ?? (/\bReliable: 1/.test(body) ? 'manual' : 'continuous'),
        isCarried: beside.some((other) => CARRIERS.includes(other.type ?? '')),
        isOnPlayerObject: isOnPlayerObject(object),
        hasCompany: fromPrefabs.has(object) || beside.filter((other) => other.type === UDON_BEHAVIOUR).length > 1,
        // The first mention is its m_GameObject.
        holdsItsObject: own.some((part) => part.text.split(`{fileID: ${object}}`).length > 2),
      },
    ];
  });
  const placed = ofClass(1001);
  return {
    behaviours,
    instances: placed.flatMap((instance) => {
      const prefab = guidIn(instance, 'm_SourcePrefab');
      return prefab ? [{ prefab, isOnPlayerObject: isOnPlayerObject(fileIdOf(instance)) }] : [];
    }),
    syncOverrides: placed
      .filter((instance) => instance.includes('_syncMethod'))
      .flatMap((instance) => [...instance.matchAll(SYNC_OVERRIDE)])
      .flatMap(([, fileId = '', prefab = '', value]) => {
        const syncMethod = SYNC_METHODS[Number(value)];
        return syncMethod ? [{ fileId, prefab, syncMethod }] : [];
      }),
  };
}

/** Most of a scene is of no interest here, so a document is decoded only when it is asked for. */
function splitDocuments(bytes: Buffer): { classId: number; text: () => string }[] {
  const documents = [];
  for (let at = bytes.indexOf(DOCUMENT_START); at >= 0; ) {
    const start = at + DOCUMENT_START.length;
    at = bytes.indexOf(DOCUMENT_START, start);
    const end = at < 0 ? bytes.length : at;
    documents.push({
      classId: Number.parseInt(bytes.toString('latin1', start, start + 10), 10),
      text: () => bytes.toString('utf8', start, end),
    });
  }
  return documents;
}

function readComponent(text: string): Component[] {
  const [, object, scriptId = '', guid = ''] = SCRIPT.exec(text) ?? [];
  if (object === undefined) return [];
  return [{ fileId: fileIdOf(text), object, type: platformScriptName(assetRef(guid, scriptId, 3)), text }];
}

/** Leads from an object to its parent's transform, from a transform to its object, and from a prefab's part to the instance. */
function readParents(documents: readonly string[]): Map<string, string> {
  const parents = new Map<string, string>();
  for (const document of documents) {
    const [object, father] = [idIn(document, 'm_GameObject'), idIn(document, 'm_Father')];
    const next = object ?? idIn(document, 'm_TransformParent') ?? idIn(document, 'm_PrefabInstance');
    if (next !== undefined) parents.set(fileIdOf(document), next);
    if (object !== undefined && father !== undefined) parents.set(object, father);
  }
  return parents;
}

function lineageOf(id: string, parents: ReadonlyMap<string, string>): string[] {
  const lineage = new Set([id]);
  for (const link of lineage) lineage.add(parents.get(link) ?? link);
  return [...lineage];
}

function fileIdOf(document: string): string {
  return /&(-?\d+)/.exec(document)?.[1] ?? '';
}

/** Undefined for an empty reference too. */
function idIn(document: string, field: string): string | undefined {
  return new RegExp(`${field}: \\{fileID: (-?[1-9]\\d*)\\}`).exec(document)?.[1];
}

function guidIn(document: string, field: string): string | undefined {
  return new RegExp(`\\b${field}: \\{[^}]*guid: (\\w+)`).exec(document)?.[1];
}
