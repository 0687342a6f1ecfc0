import type { ScriptCatalog } from '@worldwright/scene';
import { checkType } from './check/behaviour.ts';
import { buildCatalog } from './check/catalog.ts';
import { emitProgram } from './emit/emit-program.ts';
import type { Judged } from './lint/judge.ts';
import { lintBehaviour } from './lint/lint-behaviour.ts';
import { Project } from './lint/model/project.ts';
import type { SceneUse } from './lint/scene-use.ts';
import { isSwitchedOff } from './lint/switched-off.ts';
import type { ParsedFile } from './parse/parse-file.ts';
import type { Body } from './parse/syntax.ts';
import type { Compilation, Diagnostic, Program } from './program.ts';
import { onceAProject } from './project/once-a-project.ts';
import type { ProjectLayout } from './project/project-layout.ts';
import { isError } from './source-text.ts';
import { Declarations } from './symbols/declarations.ts';
import { isBehaviour } from './symbols/known-types.ts';
import type { SourceType } from './symbols/source-type.ts';

/** A name that is not found is reported at its first use in each file. */
const ONCE_A_FILE: ReadonlySet<string> = new Set(['unknown-type', 'missing-reference', 'unknown-sdk-name']);

export interface LintedCompilation extends Compilation {
  /** With `scenes`, the findings that depend on how a script is placed and wired are settled by them. */
  diagnosticsOf(path: string, scenes?: SceneUse): readonly Diagnostic[];
  /** Without the lint rules' findings. After an edit inside one method, only that method is checked. */
  compilerDiagnosticsOf(path: string): readonly Diagnostic[];
}

/** Does each piece of work when it is first asked for, and only once. */
export class LazyCompilation implements LintedCompilation {
  readonly declarations: Declarations;
  readonly #checked = new Map<SourceType, readonly Diagnostic[]>();
  readonly #linted = new Map<SourceType, readonly Judged[]>();
  readonly #judged = new Map<Diagnostic, Judged>();
  readonly #programs = new Map<string, Program | undefined>();
  #project: Project | undefined;
  #catalog: ScriptCatalog | undefined;
  #ofAllFiles: readonly Diagnostic[] | undefined;
  #diagnostics: readonly Diagnostic[] | undefined;
  #errors: readonly Diagnostic[] | undefined;

  constructor(
    readonly files: ReadonlyMap<string, ParsedFile>,
    layout?: ProjectLayout,
    cleanBodies?: Set<Body>,
  ) {
    this.declarations = new Declarations(files.values(), layout, cleanBodies);
  }

  get catalog(): ScriptCatalog {
    this.#catalog ??= buildCatalog(this.declarations);
    return this.#catalog;
  }

  get diagnostics(): readonly Diagnostic[] {
    this.#diagnostics ??= onceAProject(this.#reportAll().flatMap((diagnostic) => this.#inScenes(diagnostic) ?? []));
    return this.#diagnostics;
  }

  get errors(): readonly Diagnostic[] {
    this.#errors ??= onceAProject(this.#gather([...this.files.values()], this.declarations.types)).filter(isError);
    return this.#errors;
  }

  diagnosticsOf(path: string, scenes?: SceneUse): readonly Diagnostic[] {
    const file = this.files.get(path);
    if (!file) return [];
    const types = this.#typesBearingOn(path);
    const all = types ? this.#report([file], types) : this.#reportAll();
    return all.flatMap((diagnostic) => (diagnostic.file === path && this.#inScenes(diagnostic, scenes)) || []);
  }

  compilerDiagnosticsOf(path: string): readonly Diagnostic[] {
    const file = this.files.get(path);
    if (!file) return [];
    return this.#gather([file], this.#typesBearingOn(path) ?? this.declarations.types).filter(
      (diagnostic) => diagnostic.file === path && !isSwitchedOff(diagnostic, file.source),
    );
  }

  errorsBlocking(path: string): readonly Diagnostic[] {
    const file = this.files.get(path);
    const own = this.behaviourAt(path);
    return file ? this.#gather([file], own ? [own] : this.#typesIn(path)).filter(isError) : [];
  }

  programFor(path: string): Program | undefined {
    if (!this.#programs.has(path)) {
      const type = this.behaviourAt(path);
      const compiles = type?.isConcrete && !this.#check(type).some(isError);
      this.#programs.set(path, compiles ? emitProgram(type) : undefined);
    }
    return this.#programs.get(path);
  }

  /** The behaviour that the file is named after. */
  behaviourAt(path: string): SourceType | undefined {
    return this.#typesIn(path).find(
      (type) => type.namedPart?.scope.namespace.file.source.path === path && isBehaviour(type),
    );
  }

  #inScenes(diagnostic: Diagnostic, scenes?: SceneUse): Diagnostic | undefined {
    const judged = this.#judged.get(diagnostic);
    if (judged && scenes) return judged.inScenes(scenes);
    return judged?.needsScenes ? undefined : diagnostic;
  }

  /** What is checked of a helper class or a base class depends on who uses it (LNG-6, REJ-16). Undefined stands for all. */
  #typesBearingOn(path: string): SourceType[] | undefined {
    const types = this.#typesIn(path);
    const isHelper = (type: SourceType): boolean =>
      type.kind !== 'enum' && (!isBehaviour(type) || type.typeArguments.length > 0);
    if (types.some(isHelper)) return undefined;
    return this.declarations.types.filter(
      (type) => types.includes(type) || (type.mayHaveScriptBase && types.some((base) => type.ancestry.has(base))),
    );
  }

  #typesIn(path: string): SourceType[] {
    return this.declarations.types.filter(({ parts }) =>
      parts.some(({ scope }) => scope.namespace.file.source.path === path),
    );
  }

  #check(type: SourceType): readonly Diagnostic[] {
    const diagnostics = this.#checked.get(type) ?? checkType(type);
    this.#checked.set(type, diagnostics);
    return diagnostics;
  }

  #lint(type: SourceType): readonly Diagnostic[] {
    if (!isBehaviour(type) || type.typeArguments.length > 0 || this.#check(type).some(isError)) return [];
    this.#project ??= new Project(
      this.declarations.types,
      [...this.files.values()].map(({ source }) => source),
    );
    const findings = this.#linted.get(type) ?? lintBehaviour(type, this.#project);
    this.#linted.set(type, findings);
    for (const finding of findings) this.#judged.set(finding.diagnostic, finding);
    return findings.map(({ diagnostic }) => diagnostic);
  }

  #reportAll(): readonly Diagnostic[] {
    this.#ofAllFiles ??= this.#report([...this.files.values()], this.declarations.types);
    return this.#ofAllFiles;
  }

  #report(files: readonly ParsedFile[], types: readonly SourceType[]): Diagnostic[] {
    const findings = types.flatMap((type) => this.#lint(type));
    const all = this.#gather(files, types, findings);
    return all.filter((diagnostic) => !isSwitchedOff(diagnostic, this.files.get(diagnostic.file)?.source));
  }

  #gather(files: readonly ParsedFile[], types: readonly SourceType[], findings: Diagnostic[] = []): Diagnostic[] {
    // Unity alone compiles the other assemblies, in a newer C# and with other symbols.
    const ours = files.filter(({ source }) => this.declarations.layout?.assemblyOf(source.path)?.isUdonSharp ?? true);
    const all = [
      ...findings,
      ...ours.flatMap((file) => file.diagnostics),
      ...types.flatMap((type) => this.#check(type)),
    ];
    const distinct = new Map<string, Diagnostic>();
    for (const diagnostic of all.sort(byPosition)) {
      const { file, line, column, rule, message } = diagnostic;
      const subject = message.split(' ', 1)[0];
      const key = ONCE_A_FILE.has(rule)
        ? `${file}:${subject}`
        : `${file}:${line}:${column}:${rule === 'too-deep' ? rule : message}`;
      if (!distinct.has(key)) distinct.set(key, diagnostic);
    }
    return [...distinct.values()];
  }
}

function byPosition(a: Diagnostic, b: Diagnostic): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  return a.line - b.line || a.column - b.column;
}
