import type { ToolOutput } from '@worldwright/agent-host';
import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { callTool } from '../../host/client.ts';
import { type Failure, failureOf } from '../../host/failure.ts';
import { coalesce } from '../../lib/coalesce.ts';
import { isDirty, isScript, type OpenDocument } from '../documents/document.ts';
import { useDocuments } from '../documents/documents-store.ts';

const TYPING_PAUSE_MS = 120;
/** In a large project a check of every script would hold up completion, so it waits for a longer pause. */
const RESTING_PAUSE_MS = 1000;

export type Diagnostic = ToolOutput<'udon_lint'>['diagnostics'][number];

interface LintState {
  diagnostics: readonly Diagnostic[];
  checked: boolean;
  failure?: Failure;
}

export const useLint = create<LintState>(() => ({ diagnostics: [], checked: false }));

export function unsavedScripts(documents: readonly OpenDocument[]): Record<string, string> {
  const unsaved = documents.filter((document) => isScript(document.path) && isDirty(document));
  return Object.fromEntries(unsaved.map(({ path, text }) => [path, text]));
}

/** Checks every script, since an edit to one can break another. */
export const lintScripts: () => Promise<void> = coalesce(async () => {
  try {
    const { documents } = useDocuments.getState();
    const sources = unsavedScripts(documents);
    const all = await callTool('udon_lint', { sources });
    // Named, an open script keeps the warnings that a lint of the whole project would set aside.
    const paths = documents
      .map(({ path }) => path)
      .filter(
        (path) =>
          !(path in sources) && all.diagnostics.some(({ File, Severity }) => File === path && Severity === 'info'),
      );
    const named = paths.length > 0 ? (await callTool('udon_lint', { paths, sources })).diagnostics : [];
    const diagnostics = [...all.diagnostics.filter(({ File }) => !paths.includes(File)), ...named];
    useLint.setState({ diagnostics, checked: true, failure: undefined });
  } catch (error) {
    useLint.setState({ failure: failureOf(error) });
  }
});

const lintActiveScript = coalesce(async () => {
  const { documents, activePath: path } = useDocuments.getState();
  if (path === undefined || !isScript(path)) return;
  // The check of every script follows, and reports any failure.
  const found = await callTool('udon_lint', { paths: [path], sources: unsavedScripts(documents) }).catch(
    () => undefined,
  );
  if (!found) return;
  useLint.setState(({ diagnostics }) => ({
    diagnostics: [...diagnostics.filter(({ File }) => File !== path), ...found.diagnostics],
  }));
});

/** Gives the function that stops it. */
export function lintWhileTyping(): () => void {
  let timers: ReturnType<typeof setTimeout>[] = [];
  return useDocuments.subscribe(({ documents }, before) => {
    if (
      documents.length === before.documents.length &&
      shallow(unsavedScripts(documents), unsavedScripts(before.documents))
    )
      return;
    for (const timer of timers) clearTimeout(timer);
    timers = [setTimeout(lintActiveScript, TYPING_PAUSE_MS), setTimeout(lintScripts, RESTING_PAUSE_MS)];
  });
}

let sceneTimer: ReturnType<typeof setTimeout> | undefined;

/** What the scenes hold decides whether a finding is a warning. A drag saves them many times, so this waits for a rest. */
export function lintAfterSceneChange(): void {
  clearTimeout(sceneTimer);
  if (useLint.getState().diagnostics.some(({ Severity }) => Severity !== 'error'))
    sceneTimer = setTimeout(lintScripts, RESTING_PAUSE_MS);
}
