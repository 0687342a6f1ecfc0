import type { Rule } from '../../rules.ts';
import { CSHARP_PAGES } from './csharp.ts';
import { DECLARATION_PAGES } from './declarations.ts';
import { EVENT_PAGES } from './events.ts';
import { LANGUAGE_PAGES } from './language.ts';
import { NETWORKING_PAGES } from './networking.ts';
import type { RulePage } from './page.ts';
import { PROJECT_PAGES } from './project.ts';
import { RECEIVING_PAGES } from './receiving.ts';
import { RUNTIME_PAGES } from './runtime.ts';
import { SLIP_PAGES } from './slips.ts';

export type { RulePage } from './page.ts';

export const RULE_GROUPS: readonly { title: string; pages: Readonly<Record<string, RulePage>> }[] = [
  { title: 'Networking', pages: { ...NETWORKING_PAGES, ...RECEIVING_PAGES } },
  { title: 'Events', pages: EVENT_PAGES },
  { title: 'Halts, surprises and cost', pages: { ...RUNTIME_PAGES, ...SLIP_PAGES } },
  { title: 'Code that UdonSharp rejects', pages: LANGUAGE_PAGES },
  { title: 'Declarations that UdonSharp rejects', pages: DECLARATION_PAGES },
  { title: 'Assemblies and program assets', pages: PROJECT_PAGES },
  { title: 'Not valid C#', pages: CSHARP_PAGES },
];

/** A rule without a page is a type error here. */
export const RULE_PAGES: Readonly<Record<Rule, RulePage>> = {
  ...NETWORKING_PAGES,
  ...RECEIVING_PAGES,
  ...EVENT_PAGES,
  ...RUNTIME_PAGES,
  ...SLIP_PAGES,
  ...LANGUAGE_PAGES,
  ...DECLARATION_PAGES,
  ...PROJECT_PAGES,
  ...CSHARP_PAGES,
};
