import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { platformScript } from '@worldwright/scene';
import type { SourceFile } from '@worldwright/udonsharp';
import { FileEditor, hashOf } from '@worldwright/unity-files';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { lint } from '../src/workspace/project/lint.ts';
import { ProjectScripts } from '../src/workspace/project-scripts.ts';

type Files = Record<string, string>;

const guidOf = (name: string) => hashOf(name).slice(0, 32);
const link = (name: string, fileId = 11400000) => `{fileID: ${fileId}, guid: ${guidOf(name)},\n    type: 2}`;
const yaml = (...documents: string[]) => `%YAML 1.1\n${documents.map((text) => `--- !u!${text}\n`).join('')}`;

function component(id: number, object: number, type: string, ...fields: string[]) {
  const script = platformScript(type);
  const reference = `{fileID: ${script?.$fileId}, guid: ${script?.$guid}, type: 3}`;
  const lines = [`m_GameObject: {fileID: ${object}}`, 'm_Enabled: 1', `m_Script: ${reference}`, ...fields];
  return `114 &${id}\nMonoBehaviour:\n  ${lines.join('\n  ')}`;
}

const udon = (program: string, id: number, ...fields: string[]) =>
  component(id, 1, 'VRC.Udon.UdonBehaviour', ...fields, `programSource: ${link(program)}`);
const door = (...fields: string[]) => udon('Door.asset', 2, ...fields);
const transform = (id: number, object: number, father: number) =>
  `4 &${id}\nTransform:\n  m_GameObject: {fileID: ${object}}\n  m_Father: {fileID: ${father}}`;
const instance = (prefab: string, parent: number, changes = '') =>
  `1001 &50\nPrefabInstance:\n  m_Modification:\n    m_TransformParent: {fileID: ${parent}}\n    m_Modifications:\n${changes}  m_SourcePrefab: ${link(prefab)}`;
const button = (name: string) => component(9, 8, 'UnityEngine.UI.Button', `m_StringArgument: ${name}`);
const PLAYER_OBJECT = [component(21, 20, 'VRC.SDK3.Components.VRCPlayerObject'), transform(22, 20, 0)];

const COUNT = '[UdonSynced] int n;';
const ADD = 'n++; RequestSerialization();';
const INTERACT = `${COUNT} public override void Interact() { ${ADD} }`;
const PRESS = `${COUNT} public void Press() { ${ADD} }`;
const ARRAY = '[UdonSynced] int[] all = new int[2];';

function open(members: string, files: Files) {
  const root = mkdtempSync(join(tmpdir(), 'worldwright-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'Assets'));
  const write = (more: Files) => {
    for (const [name, text] of Object.entries(more)) {
      mkdirSync(dirname(join(root, 'Assets', name)), { recursive: true });
      writeFileSync(join(root, 'Assets', name), text);
      writeFileSync(join(root, 'Assets', `${name}.meta`), `fileFormatVersion: 2\nguid: ${guidOf(name)}\n`);
    }
  };
  write({
    'Door.cs': `using UdonSharp; using UnityEngine; using VRC.SDKBase; public class Door : UdonSharpBehaviour { ${members} }`,
    'Door.asset': yaml(component(1, 0, 'UdonSharp.UdonSharpProgramAsset', `sourceCsScript: ${link('Door.cs')}`)),
    ...files,
  });
  const editor = new FileEditor(root);
  const scripts = new ProjectScripts(editor);
  return {
    editor,
    lintAll: (...unsaved: SourceFile[]) => lint({ scripts }, { targets: [], unsaved }).diagnostics,
    severities: (...paths: string[]) => {
      const targets = paths.map((relative) => ({ relative, absolute: join(root, relative) }));
      return lint({ scripts }, { targets, unsaved: [] }).diagnostics.map(({ severity }) => severity);
    },
    change: (more: Files) => {
      write(more);
      return editor.refresh();
    },
  };
}

const inScene = (members: string, ...documents: string[]) =>
  open(members, { 'Main.unity': yaml(...documents) }).severities();

describe('a synced write without ownership', () => {
  it('warns where the script is alone on its object, or not placed yet', () => {
    expect(inScene(INTERACT, door())).toEqual(['warning']);
    expect(inScene(INTERACT)).toEqual(['warning']);
  });

  it('informs where something else on the object may take it', () => {
    expect(inScene(INTERACT, door(), component(3, 1, 'VRC.SDK3.Components.VRCPickup'))).toEqual(['info']);
    expect(inScene(INTERACT, door(), udon('Other.asset', 3))).toEqual(['info']);
  });

  it('informs where the field that it takes is its own object', () => {
    const take = `${COUNT} public GameObject knob; public override void Interact() { Networking.SetOwner(Networking.LocalPlayer, knob); ${ADD} }`;
    const proxy = (knob: number) =>
      component(3, 1, 'UnityEngine.UI.Text', '_udonSharpBackingUdonBehaviour: {fileID: 2}', `knob: {fileID: ${knob}}`);
    expect(inScene(take, door(), proxy(1))).toEqual(['info']);
    expect(inScene(take, door(), proxy(7))).toEqual(['warning']);
  });

  it('PER-9: is silent under a player object, also inside a prefab', () => {
    expect(inScene(INTERACT, ...PLAYER_OBJECT, door(), transform(4, 1, 22))).toEqual([]);
    expect(inScene(INTERACT, ...PLAYER_OBJECT, door(), transform(4, 1, 0))).toEqual(['warning']);
    const files = { 'Door.prefab': yaml(door()), 'Main.unity': yaml(...PLAYER_OBJECT, instance('Door.prefab', 22)) };
    expect(open(INTERACT, files).severities()).toEqual([]);
  });
});

describe('a fault in a public method that no script calls', () => {
  it('warns if a button or a clip names it, and informs if nothing does', () => {
    expect(inScene(PRESS, door(), button('Press'))).toEqual(['warning']);
    expect(inScene(PRESS, door(), button('PressAgain'))).toEqual(['info']);
    const clip = yaml('74 &1\nAnimationClip:\n  m_Events:\n  - data: Press');
    expect(open(PRESS, { 'Main.unity': yaml(door()), 'Open.anim': clip }).severities()).toEqual(['warning']);
  });

  it('warns if the script is not placed yet, or a scene cannot be read', () => {
    expect(inScene(PRESS)).toEqual(['warning']);
    const files = { 'Door.prefab': yaml(door()), 'Main.unity': 'version https://git-lfs.github.com/spec/v1\n' };
    expect(open(PRESS, files).severities()).toEqual(['warning']);
  });

  it('is no misspelt event if a button names it', () => {
    expect(inScene('public void OnInteract() { }', door())).toEqual(['warning']);
    expect(inScene('public void OnInteract() { }', door(), button('OnInteract'))).toEqual([]);
  });
});

it('informs of a fault in a private method that nothing calls, once the script is placed', () => {
  const sum = 'int Sum(int n) { return n == 0 ? 0 : n + Sum(n - 1); }';
  expect(inScene(sum)).toEqual(['warning']);
  expect(inScene(sum, door())).toEqual(['info']);
  expect(inScene(`${sum} void Unused() { Sum(3); }`, door())).toEqual(['info']);
  expect(inScene(`${sum} void Start() { Sum(3); }`, door())).toEqual(['warning']);
});

describe('a synced array in a class that names no mode', () => {
  it('is silent only if every component is Manual', () => {
    expect(inScene(ARRAY, door('_syncMethod: 3'))).toEqual([]);
    expect(inScene(ARRAY, door('Reliable: 1'))).toEqual([]);
    expect(inScene(ARRAY, door('_syncMethod: 2'))).toEqual(['warning']);
  });

  it("follows an instance's override", () => {
    const change = `    - target: ${link('Door.prefab', 2)}\n      propertyPath: _syncMethod\n      value: 2\n`;
    const files = {
      'Door.prefab': yaml(door('_syncMethod: 3')),
      'Main.unity': yaml(instance('Door.prefab', 0, change)),
    };
    expect(open(ARRAY, files).severities()).toEqual(['warning']);
  });

  it('reads a scene with a BOM and CRLF', () => {
    const scene = `\uFEFF${yaml(door('_syncMethod: 3')).replaceAll('\n', '\r\n')}`;
    expect(open(ARRAY, { 'Main.unity': scene }).severities()).toEqual([]);
  });
});

it('follows a change of the scene', async () => {
  const project = open(PRESS, { 'Main.unity': yaml(door()) });
  expect(project.severities()).toEqual(['info']);
  await project.change({ 'Main.unity': yaml(door(), button('Press')) });
  expect(project.severities()).toEqual(['warning']);
});

describe('a script that Unity has compiled', () => {
  const COSTLY = 'void Update() { GameObject.Find("a").SetActive(true); }';
  const compiled = (files: Files, version = 2) => {
    const fields = [`sourceCsScript: ${link('Door.cs')}`, `compiledVersion: ${version}`];
    return open(COSTLY, {
      'Door.asset': yaml(component(1, 0, 'UdonSharp.UdonSharpProgramAsset', ...fields)),
      ...files,
    });
  };

  it('gets infos while no scene or prefab holds it', () => {
    expect(compiled({ 'Main.unity': yaml() }).severities()).toEqual(['info']);
    expect(compiled({ 'Main.unity': yaml(door()) }).severities()).toEqual(['warning']);
    expect(compiled({ 'Main.unity': yaml(), 'Door.prefab': yaml(door()) }).severities()).toEqual(['warning']);
  });

  it('gets its warnings when it, or its folder, is named', () => {
    const project = compiled({ 'Main.unity': yaml() });
    expect([project.severities('Assets/Door.cs'), project.severities('Assets')]).toEqual([['warning'], ['warning']]);
  });

  it('gets its warnings while it has unsaved text, whatever other scripts have', () => {
    const project = compiled({ 'Main.unity': yaml(), 'Bell.cs': '' });
    const typedIn = (path: string) =>
      project.lintAll({ path, text: `${project.editor.assets.readText(path)} ` }).map(({ severity }) => severity);
    expect([typedIn('Assets/Door.cs'), typedIn('Assets/Bell.cs')]).toEqual([['warning'], ['info']]);
  });

  it('gets its warnings if it is new, if the project has no scene, or if one cannot be read', () => {
    expect(compiled({ 'Main.unity': yaml() }, 0).severities()).toEqual(['warning']);
    expect(compiled({}).severities()).toEqual(['warning']);
    expect(compiled({ 'Main.unity': 'version https://git-lfs.github.com/spec/v1\n' }).severities()).toEqual([
      'warning',
    ]);
  });
});

it('informs of a fault in a method with parameters that no script of a world calls', () => {
  const set = 'public void Set(float n) { Mathf.Abs(n); }';
  const other = (code: string) => ({
    'Main.unity': yaml(door()),
    'Hub.cs': `using UdonSharp; public class Hub : UdonSharpBehaviour { public Door door; void Set(float n) { } void Start() { ${code} } }`,
  });
  expect(open(set, other('Set(1);')).severities()).toEqual(['info']);
  expect(open(set, other('door.Set(1);')).severities()).toEqual(['warning']);
});

it("PER-9: warns of an event that each player's copy of a player object sends", () => {
  const cheer = (test: string) =>
    `public void Cheer() { } public override void OnPlayerRespawn(VRCPlayerApi who) { if (${test}) SendCustomNetworkEvent(VRC.Udon.Common.Interfaces.NetworkEventTarget.All, "Cheer"); }`;
  const copied = [...PLAYER_OBJECT, door(), transform(4, 1, 22)];
  expect(inScene(cheer('who.isLocal'), ...copied)).toEqual(['warning']);
  expect(inScene(cheer('who.isLocal && Networking.IsOwner(gameObject)'), ...copied)).toEqual([]);
  expect(inScene(cheer('who.isLocal'), door())).toEqual([]);
});

describe('JOIN-2: a trigger that is set by an event to all', () => {
  const OPEN = `public Animator it; public void Open() { it.SetTrigger("Open"); }
    public override void Interact() { SendCustomNetworkEvent(VRC.Udon.Common.Interfaces.NetworkEventTarget.All, "Open"); }`;
  const transition = (id: number, to: number, trigger?: string) =>
    `1101 &${id}\nAnimatorStateTransition:\n  m_Conditions:${trigger ? `\n  - m_ConditionEvent: ${trigger}` : ' []'}\n  m_DstState: {fileID: ${to}}`;
  const withController = ({
    exit = 'Close',
    heights = [0, 2],
    first = 3,
  }: {
    exit?: string;
    heights?: number[];
    first?: number;
  }) =>
    open(OPEN, {
      'Door.controller': yaml(
        `1107 &1\nAnimatorStateMachine:\n  m_DefaultState: {fileID: ${first}}`,
        '1102 &2\nAnimatorState:\n  m_Transitions:\n  - {fileID: 5}\n  m_Motion: {fileID: 6}',
        '1102 &3\nAnimatorState:\n  m_Transitions:\n  - {fileID: 4}',
        transition(4, 2, 'Open'),
        transition(5, 3, exit),
        `74 &6\nAnimationClip:\n  m_PositionCurves:\n  - curve:\n      m_Curve:${heights.map((y) => `\n      - value: {x: 0, y: ${y}, z: 0}`).join('')}`,
      ),
    }).severities();

  it('warns if its state stays, and ends in another pose', () => {
    expect(withController({})).toEqual(['warning']);
  });

  it('is silent if the state ends by itself, ends as it began, is the first one, or is not known', () => {
    expect(withController({ exit: '' })).toEqual([]);
    expect(withController({ heights: [0, 2, 0] })).toEqual([]);
    expect(withController({ first: 2 })).toEqual([]);
    expect(open(OPEN, {}).severities()).toEqual([]);
  });
});

it('informs of a fault in a package that the Creator Companion has installed, unless it is named', () => {
  const withPackage = (locked: object) =>
    open('', {
      '../Packages/vpm-manifest.json': JSON.stringify({ locked }),
      '../Packages/com.a.pen/package.json': '{ "name": "com.a.pen", "version": "1.0.0" }',
      '../Packages/com.a.pen/Pen.asmdef': '{ "name": "Pen", "references": ["UdonSharp.Runtime", "VRC.Udon"] }',
      '../Packages/com.a.pen/Pen.asset': yaml(
        component(
          1,
          0,
          'UdonSharpEditor.UdonSharpAssemblyDefinition',
          `sourceAssembly: ${link('../Packages/com.a.pen/Pen.asmdef')}`,
        ),
      ),
      '../Packages/com.a.pen/Pen.cs': 'public class Pen : UdonSharp.UdonSharpBehaviour { void start() { } }',
    });
  const installed = withPackage({ 'com.a.pen': { version: '1.0.0' } });
  expect([installed.severities(), installed.severities('Packages/com.a.pen')]).toEqual([['info'], ['warning']]);
  expect([installed.lintAll()[0]?.fix, withPackage({}).lintAll()[0]?.fix?.title]).toEqual([
    undefined,
    'Rename to Start',
  ]);
  expect(withPackage({ 'com.a.pencil': { version: '1.0.0' } }).severities()).toEqual(['warning']);
});

it('OWN-6: warns of a slider that is set on arrival, if a scene names the method that sends it', () => {
  const volume = (show: string, test = '') =>
    `[UdonSynced] float level; public UnityEngine.UI.Slider knob; public override void OnDeserialization() { knob.${show}; }
    public void Turned() { ${test} Networking.SetOwner(Networking.LocalPlayer, gameObject); level = knob.value; RequestSerialization(); }`;
  expect(inScene(volume('value = level'), door(), button('Turned'))).toEqual(['warning']);
  expect(inScene(volume('value = level'), door())).toEqual([]);
  expect(inScene(volume('SetValueWithoutNotify(level)'), door(), button('Turned'))).toEqual([]);
  expect(inScene(volume('value = level', 'if (knob.value == level) return;'), door(), button('Turned'))).toEqual([]);
});

it('reads no scene unless a finding depends on one', () => {
  const project = open('void Update() { GameObject.Find("a").SetActive(true); }', { 'Main.unity': yaml(door()) });
  const read = vi.spyOn(project.editor.assets, 'readBytes');
  expect(project.severities()).toEqual(['warning']);
  expect(read).not.toHaveBeenCalled();
});
