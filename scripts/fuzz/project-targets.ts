import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SceneDraft, walk } from '@worldwright/scene';
import { parseUnityFile, printUnityFile } from '@worldwright/unity-files';
import { checksService } from '../../agent-host/src/workspace/checks/service.ts';
import { createEmptyProject } from '../../agent-host/src/workspace/new-project.ts';
import { OpenProject } from '../../agent-host/src/workspace/open-project.ts';
import { describeScene } from '../../agent-host/src/workspace/project/describe-scene.ts';
import { applySpec } from '../../agent-host/src/workspace/project/edits.ts';
import { inspectObject } from '../../agent-host/src/workspace/project/inspect-object.ts';
import { readBehaviours } from '../../agent-host/src/workspace/project/saved-behaviours.ts';
import { simulationService } from '../../agent-host/src/workspace/simulation/service.ts';
import { meshDocument, prop } from '../../e2e/support/large-scenes.ts';
import { writeFiles } from '../../packages/unity-files/test/support/write-files.ts';
import { file, guid, meta, PREFABS, SCENE, world } from '../../packages/unity-files/test/support/yaml.ts';
import { ofText, realFiles, type Sample, type Target } from './target.ts';

const TRIANGLE = `  m_SubMeshes:
  - {firstByte: 0, indexCount: 3, topology: 0, baseVertex: 0}
  m_IndexBuffer: 000001000200
  m_VertexData:
    m_VertexCount: 3
    m_Channels:
    - {stream: 0, offset: 0, format: 0, dimension: 3}
    _typelessdata: ${Buffer.from(Float32Array.of(0, 0, 0, 0, 0, 1, 1, 0, 0).buffer).toString('hex')}
`;
const COMPONENTS = [
  ['Rigidbody', 'VRCPickup', 'VRCObjectSync'],
  ['CapsuleCollider', 'HingeJoint', 'Light', 'AudioSource'],
  ['SphereCollider', 'VRCStation', 'LineRenderer'],
  ['Canvas', 'Image', 'GridLayoutGroup'],
  ['Camera', 'Animator', 'VRCObjectPool'],
];

/**
 * Each of the files, damaged in a project that is otherwise sound. It is read on top of the sound one.
 * A path that is listed several times is chosen more often.
 */
function damageEach(root: string, paths: readonly string[], use: (project: OpenProject) => Promise<void>): Sample[] {
  const project = new OpenProject({ root, packages: [] });
  const sound = [...new Set(paths)].map((path) => ({
    path,
    location: join(root, path),
    bytes: readFileSync(join(root, path)),
  }));
  return sound.flatMap(({ path, location, bytes }) => {
    const read = async (mutated: Buffer): Promise<void> => {
      for (const other of sound) writeFileSync(other.location, other.bytes);
      await project.editor.refresh();
      await project.readScene({});
      writeFileSync(location, mutated);
      await project.editor.refresh();
      await use(project);
    };
    const sample = { bytes, read };
    return paths.filter((other) => other === path).map(() => sample);
  });
}

/** The edit is worked out, and not written. */
async function readAndEdit(project: OpenProject): Promise<void> {
  await describeScene(project, {}, { maxDepth: 9, includeInactive: true });
  const scene = await project.readScene({});
  const objects = [...walk(scene)];
  for (const { id } of objects) await inspectObject(project, {}, { id });
  const draft = new SceneDraft(scene);
  for (const { id } of objects) draft.create('Added', { parent: id });
  for (const { id } of objects.slice(2, 3)) draft.destroy(id);
  project.files.stage({ scene: draft.toChange() });
}

function prefabSamples(root: string): Sample[] {
  const files = { ...PREFABS, [SCENE]: world(), [`${SCENE}.meta`]: meta(guid('d')) };
  writeFiles(root, files);
  const paths = Object.keys(files).filter((path) => !path.endsWith('.cs'));
  return damageEach(root, [...paths, SCENE, SCENE, 'Assets/Lamp.prefab', 'Assets/Post.prefab'], readAndEdit);
}

async function worldSamples(root: string): Promise<Sample[]> {
  await createEmptyProject(root);
  const project = new OpenProject({ root, packages: [] });
  const [mesh, path] = [`{fileID: 5, guid: ${guid('e')}, type: 2}`, (await project.readScene({})).path];
  writeFiles(root, {
    'Assets/Sail.asset': file(meshDocument(5, TRIANGLE)),
    'Assets/Sail.asset.meta': meta(guid('e')),
    [path]: readFileSync(join(root, path), 'utf8') + prop(9000, 'Sail', { mesh }),
  });
  await project.editor.refresh();
  const objects = COMPONENTS.map((types, at) => ({
    path: `Thing ${at}`,
    primitive: at === 0 ? ('Cube' as const) : undefined,
    components: types.map((type) => ({ type })),
  }));
  await applySpec(project, {}, { objects }, false);
  const settings = ['TagManager', 'DynamicsManager', 'TimeManager'].map((name) => `ProjectSettings/${name}.asset`);
  const paths = [...Array<string>(12).fill(path), 'Assets/Sail.asset', 'Assets/Sail.asset', ...settings];
  return damageEach(root, paths, async (damaged) => {
    await describeScene(damaged, {}, { maxDepth: 9, includeInactive: true });
    await checksService(damaged).check({}, {});
    const steps = [{ walk_to: { position: [2, 0, 2] } }, { wait_frames: 5 }];
    await simulationService(damaged).run({ source: { json: { steps } }, choice: {}, seed: 0 });
  });
}

export const PROJECT_TARGETS: readonly Target[] = [
  {
    name: "Unity's YAML",
    cases: 10_000,
    samples: () =>
      ofText(
        (text) => [readBehaviours(Buffer.from(text)), printUnityFile(parseUnityFile(text))],
        world(),
        world(true),
        ...realFiles(/\.(mat|anim|controller|prefab|unity)$/, 40_000).map(String),
      ),
  },
  { name: 'Prefabs and metas, read and edited', cases: 4000, samples: prefabSamples },
  { name: 'A world, checked and simulated', cases: 1000, samples: worldSamples },
];
