import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { WorldwrightError } from '@worldwright/scene';
import { type Diagnostic, onceAProject, type SourceFile } from '@worldwright/udonsharp';
import type { OutsidePath, ProjectPath } from '../../paths/project-paths.ts';
import type { OpenProject } from '../open-project.ts';
import { isWorldCode } from '../project-scripts.ts';
import { SavedSceneUse } from './scene-use.ts';

export interface LintRequest {
  /** Files or folders. None means the whole project. */
  targets: (ProjectPath | OutsidePath)[];
  /** Unsaved text, which stands in for the files'. */
  unsaved: SourceFile[];
  /** Leaves the lint rules out. */
  compileOnly?: boolean;
}

export interface LintOutcome {
  filesAnalyzed: number;
  diagnostics: Diagnostic[];
  /** The texts that the fixes were made for. */
  fixable: SourceFile[];
}

/** Scripts refer to each other, so those asked for are compiled with the rest of the project, or of their folder. */
export function lint(
  project: Pick<OpenProject, 'scripts'>,
  { targets, unsaved, compileOnly }: LintRequest,
): LintOutcome {
  const inProject = targets.length === 0 || targets.some(({ relative }) => relative !== undefined);
  const sources = new Map((inProject ? project.scripts.listSources() : []).map((source) => [source.path, source]));
  for (const source of unsaved.filter(({ path }) => project.scripts.layout().includes(path)))
    sources.set(source.path, source);

  const asked = new Set(targets.length === 0 ? sources.keys() : []);
  for (const target of targets) {
    const name = target.relative ?? target.absolute.replaceAll('\\', '/');
    const listed = [...sources.keys()].filter((path) => isWithin(path, name));
    const found = listed.length > 0 ? [] : readAround(target.absolute, name);
    for (const source of found) if (!sources.has(source.path)) sources.set(source.path, source);
    for (const path of [...listed, ...found.map((source) => source.path)]) if (isWithin(path, name)) asked.add(path);
  }
  const compilation = project.scripts.compile([...sources.values()]);
  const folders =
    targets.length === 0 ? [''] : targets.flatMap(({ relative }) => relative ?? []).filter((path) => !asked.has(path));
  const ofAssets = folders.length > 0 ? project.scripts.checkAssets(compilation) : [];
  const isAtHand = (path: string): boolean => !folders.includes('') || unsaved.some((source) => source.path === path);
  const scenes = new SavedSceneUse(project.scripts.savedFiles, isAtHand);
  const diagnosticsOf = (path: string): readonly Diagnostic[] =>
    compileOnly ? compilation.compilerDiagnosticsOf(path) : compilation.diagnosticsOf(path, scenes);
  const diagnostics = [
    ...ofAssets.filter(({ file }) => folders.some((folder) => isWithin(file, folder))),
    ...onceAProject([...asked].sort().flatMap(diagnosticsOf)),
  ];
  const withFixes = new Set(diagnostics.filter(({ fix }) => fix).map(({ file }) => file));
  return { filesAnalyzed: asked.size, diagnostics, fixable: [...withFixes].flatMap((path) => sources.get(path) ?? []) };
}

function isWithin(path: string, name: string): boolean {
  return name === '' || path === name || path.startsWith(`${name}/`);
}

/** The scripts under a folder, or beside a file, that the project does not list. `name` is how results spell `absolute`. */
function readAround(absolute: string, name: string): SourceFile[] {
  const stats = statSync(absolute, { throwIfNoEntry: false });
  if (!stats) throw new WorldwrightError('NOT_FOUND', `There is no file or folder ${name}.`, 'Check the path.');
  const isFolder = stats.isDirectory();
  if (!isFolder && !/\.cs$/i.test(name))
    throw new WorldwrightError('BAD_PATH', `${name} is not a C# script.`, 'Name a .cs file or a folder.');
  const folder = isFolder ? absolute : dirname(absolute);
  const prefix = isFolder ? name && `${name}/` : name.slice(0, name.lastIndexOf('/') + 1);
  return readdirSync(folder, { recursive: isFolder, encoding: 'utf8' })
    .map((entry) => entry.replaceAll('\\', '/'))
    .filter((entry) => /\.cs$/i.test(entry) && isWorldCode(entry) && !/(^|\/)Library\//.test(entry))
    .map((entry) => ({ path: prefix + entry, text: new TextDecoder().decode(readFileSync(join(folder, entry))) }));
}
