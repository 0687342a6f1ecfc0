import { groupBy } from '@worldwright/scene/group-by';
import type { Attribute, TypeDeclaration } from '../parse/syntax.ts';
import { MAX_NESTING } from '../parse/tokens.ts';
import { genericKey } from '../platform/type-text.ts';
import type { Diagnostic } from '../program.ts';
import { Types } from './known-types.ts';
import type { Member } from './members.ts';
import { bindingsOf, typeFromText } from './platform-types.ts';
import { resolveType } from './resolve-type.ts';
import type { NamespaceScope, Scope } from './scope.ts';
import { isFileOf } from './script-file.ts';
import { declareMembers } from './source-members.ts';
import { declareTypeParameters } from './type-parameter.ts';
import { keyOf, NO_MEMBERS, TypeSymbol } from './type-symbol.ts';

/** One `partial` declaration, or the only one. */
export interface TypePart {
  readonly syntax: TypeDeclaration;
  readonly scope: Scope;
}

interface Heritage {
  readonly listed: readonly TypeSymbol[];
  readonly diagnostics: readonly Diagnostic[];
}

const IMPLICIT_BASES: Readonly<Record<string, string>> = { enum: 'System.Enum', struct: 'System.ValueType' };

const isClass = ({ kind }: TypeSymbol): boolean => kind === 'class';

/** A type that a script declares. */
export class SourceType extends TypeSymbol {
  readonly parts: TypePart[] = [];
  readonly #nested = new Map<string, SourceType>();
  readonly #firstPart: TypePart;
  readonly #typeArguments: readonly TypeSymbol[];
  readonly #constructed = new Map<string, SourceType>();
  /** The type as it is declared: this one, unless it is a generic one with its arguments filled in. */
  readonly definition: SourceType;
  #mayHaveScriptBase = false;
  #heritage: Heritage | undefined;
  #members: { all: readonly Member[]; byName: ReadonlyMap<string, readonly Member[]> } | undefined;

  constructor(
    fullName: string,
    syntax: TypeDeclaration,
    namespace: NamespaceScope,
    readonly outer?: SourceType,
    filled?: { readonly definition: SourceType; readonly typeArguments: readonly TypeSymbol[] },
  ) {
    super(syntax.keyword, fullName);
    this.definition = filled?.definition ?? this;
    this.#typeArguments =
      filled?.typeArguments ??
      declareTypeParameters(syntax.typeParameters, syntax.constraints, () => this.#firstPart.scope);
    this.#firstPart = this.addPart(syntax, namespace);
  }

  addPart(syntax: TypeDeclaration, namespace: NamespaceScope): TypePart {
    const names = syntax.typeParameters.map(({ text }) => text);
    const typeParameters = names.length > 0 ? bindingsOf(names, this.#typeArguments) : undefined;
    const part = { syntax, scope: { namespace, owner: this, typeParameters } };
    this.parts.push(part);
    this.#mayHaveScriptBase ||= syntax.bases.some(
      (base) => base.kind !== 'name' || base.identifier.text !== 'UdonSharpBehaviour',
    );
    for (const inner of syntax.types) {
      const key = genericKey(inner.identifier.text, inner.typeParameters.length);
      const known = this.#nested.get(key);
      if (known) known.addPart(inner, namespace);
      else this.#nested.set(key, new SourceType(`${this.fullName}.${key}`, inner, namespace, this));
    }
    return part;
  }

  override get typeArguments(): readonly TypeSymbol[] {
    return this.#typeArguments;
  }

  /** Only such a behaviour has a program of its own (REJ-22). */
  get isConcrete(): boolean {
    return !this.has('abstract') && this.#typeArguments.length === 0;
  }

  /** From the syntax alone, since resolving the base of every class takes longer than checking one script. */
  get mayHaveScriptBase(): boolean {
    return this.#mayHaveScriptBase;
  }

  construct(typeArguments: readonly TypeSymbol[]): SourceType {
    const { definition } = this;
    if (typeArguments.every((type, at) => type === definition.typeArguments[at])) return definition;
    const fullName = definition.fullName.replace(/`\d+$/, `<${typeArguments.map((type) => type.fullName).join(', ')}>`);
    const key = keyOf(typeArguments);
    const known = definition.#constructed.get(key);
    if (known) return known;
    const [first = this.#firstPart, ...others] = definition.parts;
    const type = new SourceType(fullName, first.syntax, first.scope.namespace, this.outer, {
      definition,
      typeArguments,
    });
    for (const { syntax, scope } of others) type.addPart(syntax, scope.namespace);
    definition.#constructed.set(key, type);
    return type;
  }

  /** The part in the file that is named after the type, if there is one. */
  get namedPart(): TypePart | undefined {
    return this.parts.find(({ scope, syntax }) => isFileOf(syntax.identifier.text, scope.namespace.file.source.path));
  }

  get mainPart(): TypePart {
    return this.namedPart ?? this.#firstPart;
  }

  get attributes(): { attribute: Attribute; scope: Scope }[] {
    return this.parts.flatMap(({ syntax, scope }) => syntax.attributes.map((attribute) => ({ attribute, scope })));
  }

  has(modifier: string): boolean {
    return this.parts.some(({ syntax }) => syntax.modifiers.includes(modifier));
  }

  override get base(): TypeSymbol {
    const listed = this.kind === 'class' ? this.heritage.listed.find(isClass) : undefined;
    return listed ?? typeFromText(IMPLICIT_BASES[this.kind] ?? 'System.Object');
  }

  override get interfaces(): readonly TypeSymbol[] {
    return this.heritage.listed.filter((type) => type.kind === 'interface');
  }

  override get underlying(): TypeSymbol | undefined {
    return this.kind === 'enum'
      ? (this.heritage.listed.find((type) => type.kind === 'struct') ?? Types.int)
      : undefined;
  }

  /** What follows the colon. */
  get heritage(): Heritage {
    if (this.#heritage) return this.#heritage;
    // Resolving a base may look at this type again.
    this.#heritage = { listed: [], diagnostics: [] };
    const diagnostics: Diagnostic[] = [];
    const listed = this.parts.flatMap(({ syntax, scope: { namespace, typeParameters } }) =>
      syntax.bases.flatMap((written) => {
        const type = resolveType(written, { namespace, owner: this.outer, typeParameters }, diagnostics);
        if (this.#canInherit(type)) return [type];
        const message = `${this.name} inherits from itself.`;
        diagnostics.push(namespace.file.source.diagnostic(written, 'bad-inheritance', message));
        return [];
      }),
    );
    this.#heritage = { listed, diagnostics };
    return this.#heritage;
  }

  /** Follows only bases that are already resolved, so the class that would close a cycle is the one that finds it. */
  #canInherit(base: TypeSymbol): boolean {
    let type: TypeSymbol | undefined = base;
    for (let depth = 0; type instanceof SourceType && depth <= MAX_NESTING; depth++) {
      if (type.definition === this.definition) return false;
      type = type.#heritage?.listed.find(isClass);
    }
    return true;
  }

  /** In declaration order. */
  get members(): readonly Member[] {
    return this.#index().all;
  }

  get nestedTypes(): SourceType[] {
    return [...this.#nested.values()];
  }

  override declared(name: string): readonly Member[] {
    return this.#index().byName.get(name) ?? NO_MEMBERS;
  }

  override declaredNames(): Iterable<string> {
    return this.#index().byName.keys();
  }

  override nested(key: string): TypeSymbol | undefined {
    return this.#nested.get(key);
  }

  #index(): { all: readonly Member[]; byName: ReadonlyMap<string, readonly Member[]> } {
    if (this.#members) return this.#members;
    const all = this.parts.flatMap((part) => declareMembers(this, part));
    this.#members = { all, byName: groupBy(all, ({ name }) => name) };
    return this.#members;
  }
}

/** The script classes of a type's chain, base first. */
export function sourceChain(type: TypeSymbol): SourceType[] {
  return type
    .chain()
    .filter((link) => link instanceof SourceType)
    .reverse();
}
