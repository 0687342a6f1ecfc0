import type { AssetLibrary, Problem } from '@worldwright/scene';
import {
  type Compilation,
  Compiler,
  checkProgramAssets,
  type Diagnostic,
  type LintedCompilation,
  type MobilePlatform,
  ProjectLayout,
  type SourceFile,
} from '@worldwright/udonsharp';
import type { FileEditor } from '@worldwright/unity-files';
import { readWhitelist, whitelistStamp } from './exported-whitelist.ts';
import { SavedFiles } from './project/saved-files.ts';
import { describeProject, listProgramAssets } from './script-assets.ts';

/** LNG-7. The simulator still runs the behaviours that do not contain the error. */
const BLOCKS_ALL = 'In Unity this stops every script from compiling.';
const PLATFORM_SYMBOL = /\b(UNITY|PLATFORM)_(ANDROID|IOS|STANDALONE)/;
const NO_PROJECT = new ProjectLayout({ defines: [], files: [], versions: [] });

/** For a script that no project lists: neither editor code nor the SDK's own. */
export function isWorldCode(path: string): boolean {
  return NO_PROJECT.includes(path);
}

/** The project's UdonSharp, compiled again only when a text or the layout has changed. */
export class ProjectScripts {
  private readonly compiler = new Compiler();
  private readonly mobileCompilers = { android: new Compiler(), ios: new Compiler() };
  private readonly assets: AssetLibrary;
  readonly savedFiles: SavedFiles;
  private known: { key: string; layout: ProjectLayout } | undefined;

  constructor(
    private readonly editor: Pick<FileEditor, 'assets' | 'scriptGuidOf' | 'stampOf'>,
    /** The project's folder, where a live editor may have left its list of Udon's nodes. */
    private readonly root?: string,
  ) {
    this.assets = editor.assets;
    this.savedFiles = new SavedFiles(editor);
  }

  /** The same object until an assembly definition, a define or the exported whitelist changes. */
  layout(): ProjectLayout {
    const description = describeProject(this.editor);
    const stamp = this.root && whitelistStamp(this.root);
    const key = JSON.stringify([description, stamp]);
    if (this.known?.key !== key) {
      const nodes = this.root && stamp ? readWhitelist(this.root) : undefined;
      this.known = { key, layout: new ProjectLayout(description, nodes) };
    }
    return this.known.layout;
  }

  listSources(): SourceFile[] {
    const layout = this.layout();
    return this.assets
      .list('.cs')
      .filter((path) => layout.includes(path))
      .map((path) => ({ path, text: this.assets.readText(path) ?? '' }));
  }

  compile(sources: SourceFile[] = this.listSources()): LintedCompilation {
    return this.compiler.compile(sources, { layout: this.layout() });
  }

  /** As a build for that platform reads them. Undefined if no script asks about the platform. */
  compileFor(platform: MobilePlatform): Compilation | undefined {
    const sources = this.listSources();
    if (!sources.some(({ text }) => PLATFORM_SYMBOL.test(text))) return undefined;
    return this.mobileCompilers[platform].compile(sources, { layout: this.layout(), platform });
  }

  /** The faults of assembly definitions and program assets, which stand in no script (REJ-22). */
  checkAssets(compilation: Compilation = this.compile()): Diagnostic[] {
    const layout = this.layout();
    const assets = listProgramAssets(this.editor).filter(
      ({ scriptPath }) => !scriptPath || layout.includes(scriptPath),
    );
    return [...layout.diagnostics, ...checkProgramAssets(assets, compilation)];
  }

  /** One for each file that keeps Unity from compiling the scripts, at its first error. */
  listProblems(): Problem[] {
    const compilation = this.compile();
    const problems = new Map<string, Problem>();
    for (const { severity, file, line, column, message } of [...compilation.errors, ...this.checkAssets(compilation)]) {
      if (severity !== 'error' || problems.has(file)) continue;
      problems.set(file, {
        code: 'script-error',
        file,
        line,
        message: `${file}(${line},${column}): ${message} ${BLOCKS_ALL}`,
      });
    }
    return [...problems.values()];
  }
}
