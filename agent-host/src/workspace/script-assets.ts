/* Finds the files, other than scripts, that bear on compiling them. */

import { type AssetLibrary, platformScript } from '@worldwright/scene';
import { parseManifest } from '@worldwright/scene/json';
import { isPlatformPath, type ProgramAsset, type ProjectDescription } from '@worldwright/udonsharp';
import type { FileEditor } from '@worldwright/unity-files';

type Files = Pick<FileEditor, 'assets' | 'scriptGuidOf'>;

const PROGRAM_ASSET = 'UdonSharp.UdonSharpProgramAsset';
const ASSEMBLY_DEFINITION = 'UdonSharpEditor.UdonSharpAssemblyDefinition';
/** What the compiler's tables describe, for a project that does not say. */
const ASSUMED_VERSIONS = { Unity: '2022.3.22', 'com.vrchat.worlds': '3.10.2', 'com.vrchat.base': '3.10.2' };

export function describeProject(editor: Files): ProjectDescription {
  const { assets } = editor;
  const { defines, unityVersion } = assets.settings();
  const paths = assets.list('.asmdef', '.asmref', '/csc.rsp').filter((path) => !isPlatformPath(path));
  const found = paths.map((path) => ({ path, text: assets.readText(path) ?? '', guid: assets.guidOf(path) }));
  const chosen = found.some(({ path }) => /\.asmdef$/i.test(path)) ? udonSharpAssemblies(editor) : [];
  const files = found.map((file) => ({ ...file, isUdonSharp: file.guid !== undefined && chosen.includes(file.guid) }));
  const asksVersions = files.some(({ text }) => text.includes('"expression"'));
  const versions = {
    ...ASSUMED_VERSIONS,
    ...(asksVersions && packageVersions(assets)),
    ...(unityVersion && { Unity: unityVersion }),
  };
  return { defines, files, versions: Object.entries(versions) };
}

export function listProgramAssets(editor: Files): ProgramAsset[] {
  const { assets } = editor;
  const programs = instancesOf(editor, PROGRAM_ASSET);
  const scripts = new Map(programs.length > 0 ? assets.list('.cs').map((path) => [assets.guidOf(path), path]) : []);
  return programs.map((path) => {
    const guid = linkOf(assets, path, 'sourceCsScript');
    return { path, scriptPath: guid === undefined ? undefined : scripts.get(guid) };
  });
}

/** The GUIDs of the `.asmdef` files that an UdonSharp assembly definition points at. */
function udonSharpAssemblies(editor: Files): (string | undefined)[] {
  return instancesOf(editor, ASSEMBLY_DEFINITION).map((path) => linkOf(editor.assets, path, 'sourceAssembly'));
}

export function instancesOf(editor: Files, className: string): string[] {
  const script = platformScript(className);
  return editor.assets
    .list('.asset')
    .filter((path) => !isPlatformPath(path) && !path.includes('SerializedUdonPrograms/'))
    .filter((path) => script && editor.scriptGuidOf(path) === script.$guid);
}

function linkOf(assets: AssetLibrary, path: string, field: string): string | undefined {
  return new RegExp(`^  ${field}: \\{[^}]*guid: (\\w+)`, 'm').exec(assets.readText(path) ?? '')?.[1];
}

/** The packages that the Creator Companion has installed, by name. */
export function lockedPackages(assets: AssetLibrary): [string, { version?: unknown } | undefined][] {
  return Object.entries(parseManifest(assets.readText('Packages/vpm-manifest.json'))?.locked ?? {});
}

/** A package that is present says its own version. The manifests stand in for the others. */
function packageVersions(assets: AssetLibrary): Record<string, string> {
  const read = (path: string): Record<string, unknown> => parseManifest(assets.readText(path)) ?? {};
  const locked = lockedPackages(assets);
  const present = assets
    .list('/package.json')
    .filter((path) => /^Packages\/[^/]+\/[^/]+$/.test(path))
    .map(read);
  const entries = [
    ...Object.entries(read('Packages/manifest.json').dependencies ?? {}),
    ...locked.map(([name, entry]) => [name, entry?.version]),
    ...present.map(({ name, version }) => [name, version]),
  ];
  return Object.fromEntries(entries.filter(([, version]) => typeof version === 'string'));
}
