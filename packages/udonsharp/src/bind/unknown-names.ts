import { didYouMean } from '@worldwright/scene/suggest';
import type { Identifier } from '../parse/syntax.ts';
import { isError } from '../source-text.ts';
import { display } from '../symbols/known-types.ts';
import { PlatformType } from '../symbols/platform-types.ts';
import { sourceChain } from '../symbols/source-type.ts';
import type { TypeSymbol } from '../symbols/type-symbol.ts';
import { newerExtenderOf, reportNewerName, reportUnknownType } from '../symbols/unknown-type.ts';
import type { Bound } from './bound.ts';
import type { Context } from './context.ts';
import { exposedHereOnly, notExposed } from './exposure.ts';
import type { Use } from './names.ts';

/** In one method. To look for a near name takes far longer than to report the unknown one. */
const MOST_HINTS = 100;

function namesIn(type: TypeSymbol | undefined): string[] {
  // An array implements IList, but has no `Add` of its own.
  const links = [...(type?.ancestry ?? [])].filter(({ kind }) => kind !== 'interface' || type?.kind === 'interface');
  return links.flatMap((link) => [...link.declaredNames()]).filter((name) => /^[^.<]/.test(name));
}

export function reportUnknownName(context: Context, identifier: Identifier, use: Use): Bound {
  const { text } = identifier;
  const { scope, diagnostics } = context;
  const names = diagnostics.length < MOST_HINTS ? [...context.localNames(), ...namesIn(scope.owner)] : [];
  if (use === 'qualifier' && /^\p{Lu}/u.test(text)) {
    return {
      kind: 'invalid',
      span: identifier,
      type: reportUnknownType(identifier, undefined, scope, diagnostics, names),
    };
  }
  if (scope.owner && blameMissingBase(context, scope.owner)) return context.failed(identifier);
  return context.error(identifier, 'unknown-name', `"${text}" does not exist here.${didYouMean(text, names)}`);
}

export function reportUnknownMember(context: Context, identifier: Identifier, type: TypeSymbol): Bound {
  const { text } = identifier;
  if (blameMissingBase(context, type)) return context.failed(identifier);
  const exposed = type instanceof PlatformType && exposedHereOnly(context, identifier, type, text);
  if (exposed) return exposed;
  const isCall = /[(<]/.test(context.source.text.charAt(identifier.end));
  const extender = isCall && type instanceof PlatformType ? newerExtenderOf(text, context.scope) : undefined;
  if (extender) return newerName(context, identifier, extender, ` ${text} may be one of its extension methods.`);
  if (type instanceof PlatformType && type.header.isOpaque) return notExposed(context, identifier, type, text);
  const isEnumerable = [...type.ancestry].some(({ fullName }) => fullName === 'System.Collections.IEnumerable');
  const names = namesIn(type);
  const hint = context.diagnostics.length < MOST_HINTS ? didYouMean(text, names) : '';
  const [absent] = hint === '' && isCall ? context.scope.namespace.absentNamespaces : [];
  if (isEnumerable && !absent && context.scope.namespace.uses(/^System\.Linq$/)) {
    return context.error(
      identifier,
      'no-linq',
      `${display(type)} has no "${text}", and UdonSharp does not support LINQ. Use a loop.${hint}`,
    );
  }
  const isMiscased = names.some((name) => name.toLowerCase() === text.toLowerCase());
  const missing = absent && ` It may be an extension method in ${absent}, whose package is missing.`;
  if (type instanceof PlatformType && type.fullName.startsWith('VRC.') && !isMiscased)
    return newerName(context, identifier, `${type.fullName}.${text}`, missing ?? hint);
  if (missing) return context.error(identifier, 'unknown-type', `"${text}" was not found.${missing}`);
  return context.error(identifier, 'unknown-member', `${display(type)} has no member "${text}".${hint}`);
}

function newerName({ scope, diagnostics }: Context, identifier: Identifier, api: string, hint: string): Bound {
  return { kind: 'invalid', span: identifier, type: reportNewerName(identifier, api, scope, diagnostics, hint) };
}

/** When a class's base was not found, that is the error, and not each use of the class. */
export function blameMissingBase(context: Context, type: TypeSymbol): boolean {
  const errors = sourceChain(type.element ?? type).flatMap(({ heritage }) => heritage.diagnostics.filter(isError));
  context.diagnostics.push(...errors);
  return errors.length > 0;
}
