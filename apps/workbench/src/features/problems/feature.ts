import { mayInclude } from '../../host/changed-files.ts';
import type { Feature } from '../../shell/feature.ts';
import { onDemand } from '../../shell/on-demand.tsx';
import { isScript } from '../documents/document.ts';
import { whenSceneHasOpened } from '../scene/scene-store.ts';
import { lintAfterSceneChange, lintScripts, lintWhileTyping } from './lint-store.ts';
import { t } from './messages.ts';
import { ProblemCount, ProblemTotals } from './problem-counts.tsx';

const ProblemsPanel = onDemand(async () => (await import('./problems-panel.tsx')).ProblemsPanel);

export const problemsFeature: Feature = {
  panels: [
    {
      id: 'problems',
      title: () => t.title,
      area: 'bottom',
      keys: 'Ctrl+Shift+M',
      Content: ProblemsPanel,
      Badge: ProblemCount,
    },
  ],
  slots: { statusLeft: ProblemTotals },
  start: lintWhileTyping,
  on: {
    // A large project's first check takes the host seconds, in which it could send nothing of the scene.
    connect: () => whenSceneHasOpened().then(lintScripts),
    scenes: lintAfterSceneChange,
    files: ({ paths }) => {
      if (paths.some((path) => /\.(unity|prefab)$/i.test(path))) lintAfterSceneChange();
      return mayInclude(paths, isScript) && lintScripts();
    },
  },
};
