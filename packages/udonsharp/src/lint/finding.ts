import type { Diagnostic } from '../program.ts';
import type { Rule } from '../rules.ts';
import type { SourceText, Span } from '../source-text.ts';
import type { Member } from '../symbols/members.ts';
import type { Site } from './model/routine.ts';
import type { Script } from './model/script.ts';
import type { Usage } from './model/usage.ts';

/** One replacement, in the finding's own file. */
export interface Change {
  readonly title: string;
  readonly span: Span;
  readonly text: string;
}

export interface Finding {
  readonly rule: Rule;
  /** The member that the finding is in. */
  readonly member: Member;
  /** By default, the member's name. */
  readonly span?: Span;
  readonly message: string;
  /** By default, a warning. */
  readonly severity?: 'info';
  readonly fix?: Change;
  /** It matters even if nothing runs the member. */
  readonly holdsUnused?: boolean;
  /** It is reported only if the scenes are known. */
  readonly needsScenes?: boolean;
  /** What the scenes make of it. Undefined leaves it as it is. */
  readonly inScenes?: (usage: Usage) => Verdict | 'harmless' | undefined;
}

export interface Verdict {
  readonly severity: 'warning' | 'info';
  /** Follows the finding's message. */
  readonly reason: string;
}

export type LintRule = (script: Script) => Iterable<Finding>;

export function at({ routine, span }: Site): Pick<Finding, 'member' | 'span'> {
  return { member: routine.method, span };
}

/** A warning claims a fault. Where that depends on something that the script does not show, it is an info. */
export function warnIf(isShown: boolean): Pick<Finding, 'severity'> {
  return isShown ? {} : { severity: 'info' };
}

/** For a warning that something in a scene may excuse. An info needs no excuse, so no scene is read for it. */
export function warnUnless(isShown: boolean, inScenes: Finding['inScenes']): Pick<Finding, 'severity' | 'inScenes'> {
  return isShown ? { inScenes } : { severity: 'info' };
}

/** For a finding that is dropped unless the scenes show it. */
export function warnIfScenes(
  show: (usage: Usage) => boolean,
  reason: string,
): Pick<Finding, 'severity' | 'needsScenes' | 'inScenes'> {
  return {
    severity: 'info',
    needsScenes: true,
    inScenes: (usage) => (show(usage) ? { severity: 'warning', reason } : 'harmless'),
  };
}

export function doubt(reason: string): Verdict {
  return { severity: 'info', reason };
}

/** Its player owns it for as long as it exists (PER-9). */
export function onPlayerObject(usage: Usage): Verdict | 'harmless' | undefined {
  if (usage.every(({ isOnPlayerObject }) => isOnPlayerObject)) return 'harmless';
  return usage.some(({ isOnPlayerObject }) => isOnPlayerObject)
    ? doubt('Some copies are on player objects.')
    : undefined;
}

/** A request may send all the behaviours on its object (NET-7). */
export function besideAnother(usage: Usage): Verdict | undefined {
  return usage.every(({ hasCompany }) => hasCompany)
    ? doubt('Its object has another behaviour, and one request may send both.')
    : undefined;
}

export function sourceOf({ origin }: Member): SourceText | undefined {
  return origin?.scope.namespace.file.source;
}

export function textOf(member: Member, { start, end }: Span): string {
  return sourceOf(member)?.text.slice(start, end) ?? '';
}

/** As a creator knows it: an accessor or a backing field goes by its property's name. */
export function nameOf({ name }: Member): string {
  return name.replace(/^[gs]et_|^<|>k__BackingField$/g, '');
}

export function insertion(title: string, offset: number, text: string): Change {
  return { title, span: { start: offset, end: offset }, text };
}

export function toDiagnostic({ rule, member, span, message, severity, fix }: Finding): Diagnostic | undefined {
  if (!member.origin) return undefined;
  const { source } = member.origin.scope.namespace.file;
  const diagnostic = source.diagnostic(span ?? member.origin.identifier, rule, message, severity ?? 'warning');
  if (!fix) return diagnostic;
  const { line, column, endLine, endColumn } = source.diagnostic(fix.span, rule, message);
  return { ...diagnostic, fix: { title: fix.title, edits: [{ line, column, endLine, endColumn, text: fix.text }] } };
}
