import type { Diagnostic } from '../program.ts';
import { doubt, type Finding, toDiagnostic, type Verdict } from './finding.ts';
import type { Script } from './model/script.ts';
import { Usage } from './model/usage.ts';
import type { SceneUse } from './scene-use.ts';

/** A finding as the scripts show it, and as it stands once the scenes are known. */
export interface Judged {
  readonly diagnostic: Diagnostic;
  readonly needsScenes?: boolean;
  inScenes(scenes: SceneUse): Diagnostic | undefined;
}

/** A fault in code that nothing runs harms no player yet. */
const UNUSED = doubt('No script, scene or prefab calls this code.');
const LEFT_OVER = doubt(
  'No scene or prefab holds this script. It is a warning once one does, or when you lint the file by name.',
);
const INSTALLED = doubt('It is in an installed package, so an update would undo a change. Tell its author.');

export function judge(script: Script, finding: Finding): Judged | undefined {
  const diagnostic = toDiagnostic(finding);
  if (!diagnostic) return undefined;
  const mustRun = diagnostic.severity === 'warning' && !finding.holdsUnused;
  const routine = mustRun ? script.routines.find(({ method }) => method === finding.member) : undefined;
  return {
    diagnostic,
    needsScenes: finding.needsScenes,
    inScenes: (scenes) => {
      const usage = new Usage(script, scenes);
      const verdict = routine && usage.neverRuns(routine) ? UNUSED : finding.inScenes?.(usage);
      if (verdict === 'harmless') return undefined;
      const warns = (verdict ?? diagnostic).severity === 'warning';
      if ((warns || diagnostic.fix) && usage.isInstalled)
        return { ...withVerdict(diagnostic, INSTALLED), fix: undefined };
      // A static method runs without a component.
      const final = warns && !finding.member.isStatic && usage.isLeftOver ? LEFT_OVER : verdict;
      return final ? withVerdict(diagnostic, final) : diagnostic;
    },
  };
}

function withVerdict(diagnostic: Diagnostic, { severity, reason }: Verdict): Diagnostic {
  return { ...diagnostic, severity, message: `${diagnostic.message} ${reason}` };
}
