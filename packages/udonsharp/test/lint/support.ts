import { checkProgramAssets, compile, type Diagnostic, ProjectLayout, type SourceFile } from '../../src/index.ts';
import { EXAMPLE_USINGS, type Example } from '../../src/lint/pages/page.ts';

const USINGS = EXAMPLE_USINGS.map((name) => `using ${name};`).join(' ');

/** A script's text starts on line 1. */
export function filesOf(example: Example): SourceFile[] {
  const whole = (text: string) =>
    text.includes('class Example') ? text : `public class Example : UdonSharpBehaviour { ${text}\n}`;
  const files = typeof example === 'string' ? { 'Assets/Example.cs': whole(example) } : example;
  return Object.entries(files).map(([path, text]) => ({
    path,
    text: path.endsWith('.cs') ? `${USINGS} ${text}` : text,
  }));
}

export function lintFiles(files: readonly SourceFile[]): Diagnostic[] {
  const ending = (extension: string) => files.filter(({ path }) => path.endsWith(extension));
  const definitions = ending('.asmdef').map((file) => ({
    ...file,
    isUdonSharp: files.some(({ text }) => text === `Source Assembly: ${file.path}`),
  }));
  const layout = new ProjectLayout({ defines: [], versions: [], files: definitions });
  const compilation = compile(ending('.cs'), { layout });
  const assets = ending('.asset')
    .filter(({ text }) => text.startsWith('Source Script'))
    .map(({ path, text }) => ({ path, scriptPath: /Assets\/.*/.exec(text)?.[0] }));
  return [...layout.diagnostics, ...checkProgramAssets(assets, compilation), ...compilation.diagnostics];
}

export const lint = (example: Example) => lintFiles(filesOf(example));
export const rulesIn = (example: Example) => lint(example).map(({ rule }) => rule);
export const findings = (example: Example) => lint(example).map(({ severity, rule }) => `${severity} ${rule}`);
