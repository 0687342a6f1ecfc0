import { z } from 'zod';
import { defineTool } from '../../registry/define-tool.ts';
import { pageArguments, pageLimit } from '../arguments.ts';
import { toLintResult } from './lint-result.ts';

export const lintPaths = z.array(z.string()).optional().describe('Files or folders; all by default');

export const udonLint = defineTool({
  name: 'udon_lint',
  description: 'Compile UdonSharp scripts and list their errors and networking faults.',
  details:
    'It knows types and what Udon exposes. Editor folders and the SDK are left out. Errors come before warnings. ' +
    'Without `paths`, the faults of installed packages, and of scripts that no scene or prefab holds, are infos. ' +
    '`docs` has a page for each `Rule`, and `udon_lint_fix` applies each `Fix`.',
  scope: 'read',
  core: true,
  input: z.object({
    paths: lintPaths,
    sources: z.record(z.string(), z.string()).optional().describe('Unsaved text by path'),
    compileOnly: z.boolean().optional().describe('Skip the lint rules'),
    ...pageArguments,
  }),
  examples: [{ title: 'Check one folder', args: { paths: ['Assets/Udon'] } }],
  handler: async ({ paths = [], sources = {}, compileOnly, limit, cursor }, context) => {
    const outcome = await context.workspace.project.lint({
      targets: paths.map((path) => context.paths.anywhere(path, 'read')),
      unsaved: Object.entries(sources).map(([path, text]) => ({
        path: context.paths.inProject(path, 'read').relative,
        text,
      })),
      compileOnly,
    });
    return toLintResult(outcome, { limit: pageLimit(limit, 60, context), cursor });
  },
});
