import { append } from '@worldwright/scene/group-by';
import { bodyOf } from '../../bind/bodies.ts';
import { callablesIn } from '../../check/layout.ts';
import type { SourceText, Span } from '../../source-text.ts';
import { type FieldSymbol, type MethodSymbol, rootOf } from '../../symbols/members.ts';
import { SourceType, sourceChain } from '../../symbols/source-type.ts';
import type { TypeSymbol } from '../../symbols/type-symbol.ts';
import { writtenTypesIn } from './declaration.ts';
import { routineOf } from './flatten.ts';
import { longQuotedNamesIn, type Mention, mentionsIn } from './mentions.ts';
import { type Call, covers, type Routine } from './routine.ts';
import { sendOf } from './sends.ts';
import { memberOf, reads } from './values.ts';

/** What a rule may know of the other scripts. Only a method in which a wanted name stands is bound. */
export class Project {
  readonly #subclasses = new Map<TypeSymbol, SourceType[]>();
  readonly #typesIn = new Map<SourceText, SourceType[]>();
  #longQuotedNames: string[] | undefined;

  constructor(
    private readonly types: readonly SourceType[],
    private readonly sources: readonly SourceText[],
  ) {
    for (const type of types) {
      for (const base of type.mayHaveScriptBase ? sourceChain(type).slice(0, -1) : [])
        append(this.#subclasses, base, type);
      for (const { scope } of type.parts) append(this.#typesIn, scope.namespace.file.source, type);
    }
  }

  subclassesOf(type: TypeSymbol): readonly SourceType[] {
    return this.#subclasses.get(type) ?? [];
  }

  /** The members of this name in all classes, from their syntax: to resolve a long class's members takes a keystroke's time. */
  declarationsOf(name: string): { owner: SourceType; writtenType: string }[] {
    const found = [];
    for (const owner of this.types) {
      for (const part of owner.parts) {
        const writtenType = writtenTypesIn(part).get(name);
        if (writtenType !== undefined) found.push({ owner, writtenType });
      }
    }
    return found;
  }

  get longQuotedNames(): readonly string[] {
    this.#longQuotedNames ??= [...new Set(this.sources.flatMap(longQuotedNamesIn))];
    return this.#longQuotedNames;
  }

  /** Whether its own class has it in a sum, a comparison or the like. */
  isOperandAtHome(field: FieldSymbol): boolean {
    const { source } = field.origin.scope.namespace.file;
    return mentionsIn(source, field.name).some((mention) =>
      this.#routineAround(source, mention)?.operations.some(({ node }) => reads(node, field)),
    );
  }

  /** Whether the name stands in a string or in `nameof`, by which any script can reach a member. */
  quotes(name: string): boolean {
    return this.sources.some((source) => mentionsIn(source, name).some(({ isQuoted }) => isQuoted));
  }

  /** Whether a script calls the method, or has its name as text that may be sent to its behaviour. */
  mayRun(method: MethodSymbol): boolean {
    return this.sources.some((source) => this.#mayRunFrom(source, method));
  }

  /** The calls of the method, or of one that it overrides, in all scripts. */
  callsOf(method: MethodSymbol): Call[] {
    const routines = this.sources.flatMap((source) =>
      mentionsIn(source, method.name).flatMap((mention) => this.#routineAround(source, mention) ?? []),
    );
    return [...new Set(routines)].flatMap(({ calls }) =>
      calls.filter((call) => rootOf(call.method) === rootOf(method)),
    );
  }

  /** Whether another file has its name as text, reads or sets it, or names it in code that cannot be understood. */
  mayUse(field: FieldSymbol): boolean {
    const home = field.origin.scope.namespace.file.source;
    const uses = ({ fieldReads, writes }: Routine): boolean =>
      fieldReads.some(({ node }) => node.field === field) || writes.some(({ target }) => memberOf(target) === field);
    const isUse = (source: SourceText, mention: Mention): boolean => {
      if (mention.isQuoted) return true;
      const routine = this.#routineAround(source, mention);
      return routine ? uses(routine) : source.text[mention.start - 1] === '.';
    };
    return this.sources.some(
      (source) => source !== home && mentionsIn(source, field.name).some((mention) => isUse(source, mention)),
    );
  }

  isRunByOthers(method: MethodSymbol): boolean {
    const home = method.origin?.scope.namespace.file.source;
    return this.sources.some((source) => source !== home && this.#mayRunFrom(source, method));
  }

  /** Whether anything but the declarations of `known` may mean it. A private method's name counts only in its class's files. */
  isNamedOutside(method: MethodSymbol, known: readonly MethodSymbol[] = [method]): boolean {
    const { name, access, owner } = method;
    const isPrivate = access === 'private' && owner instanceof SourceType;
    const sources = isPrivate ? owner.parts.map(({ scope }) => scope.namespace.file.source) : this.sources;
    const isKnown = (source: SourceText, mention: Span): boolean =>
      known.some(
        ({ body, origin }) =>
          origin?.scope.namespace.file.source === source &&
          [origin.identifier, body].some((span) => span && covers(span, mention)),
      );
    return sources.some((source) =>
      mentionsIn(source, name).some((mention) => !isKnown(source, mention) && this.#mayMean(source, mention, method)),
    );
  }

  /** Whether the class, or a base of it, has the name in its text. */
  mentions(type: TypeSymbol, name: string): boolean {
    return sourceChain(type).some(({ parts }) =>
      parts.some(({ scope }) => mentionsIn(scope.namespace.file.source, name).length > 0),
    );
  }

  /** As `mentions`, but also as a type's name. */
  hasText(type: TypeSymbol, text: string): boolean {
    return sourceChain(type).some(({ parts }) =>
      parts.some(({ scope }) => scope.namespace.file.source.text.includes(text)),
    );
  }

  #mayRunFrom(source: SourceText, method: MethodSymbol): boolean {
    return mentionsIn(source, method.name).some((mention) => this.#mayMean(source, mention, method));
  }

  #mayMean(source: SourceText, mention: Mention, method: MethodSymbol): boolean {
    const routine = this.#routineAround(source, mention);
    return !routine || mayMean(routine, mention, method);
  }

  /** Undefined where the code cannot be understood. */
  #routineAround(source: SourceText, mention: Span): Routine | undefined {
    const method = this.#typesIn
      .get(source)
      ?.flatMap(callablesIn)
      .find(({ body, origin }) => body && origin?.scope.namespace.file.source === source && covers(body, mention));
    if (!method?.origin || method.instantiate) return undefined;
    const { diagnostics, reached } = bodyOf(method, method.origin);
    // A call on a field whose type is unknown has its error at the field.
    const isWhole = diagnostics.length === 0 && [...reached].every(({ origin }) => !origin?.diagnostics.length);
    return isWhole ? routineOf(method, method.origin) : undefined;
  }
}

function mayMean({ calls }: Routine, mention: Mention, method: MethodSymbol): boolean {
  const around = calls.filter(({ span }) => covers(span, mention));
  if (!mention.isQuoted) return around.some((call) => rootOf(call.method) === rootOf(method));
  const type = around.map(sendOf).find((send) => send && covers(send.nameSpan, mention))?.receiver.type;
  return !(type instanceof SourceType) || type.ancestry.has(method.owner) || method.owner.ancestry.has(type);
}
