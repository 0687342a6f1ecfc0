import type { Bound, BoundOf, BoundStatementOf, Local } from '../../bind/bound.ts';
import type { Span } from '../../source-text.ts';
import type { MethodSymbol } from '../../symbols/members.ts';

/** A condition on the way to a site, and the ones before it. `&&`, `||` and `!` are taken apart. */
export interface Guard {
  readonly condition: Bound;
  /** Undefined where the condition only has a say, as in a `switch`. */
  readonly holds: boolean | undefined;
  /** Of a `switch`, whose subject is the condition. */
  readonly section?: number;
  /** On the last guard that an `if` gives: its whole condition, and the side of it. */
  readonly branch?: { readonly condition: Bound; readonly holds: boolean };
  readonly outer: Guard | undefined;
}

/** One thing that a method does. */
export interface Site {
  readonly routine: Routine;
  readonly span: Span;
  /** Rises in the order of evaluation. */
  readonly order: number;
  readonly guard: Guard | undefined;
  /** The `order` at which the outermost loop around it starts. */
  readonly loopStart: number | undefined;
}

/** Also a property's getter or setter. */
export interface Call extends Site {
  readonly method: MethodSymbol;
  readonly receiver: Bound | undefined;
  readonly args: readonly Bound[];
}

export interface Write extends Site {
  readonly target: Bound;
  /** Undefined for a `ref` or `out` argument, and a `foreach` variable. */
  readonly value: Bound | undefined;
}

export interface Use<Kind extends Bound['kind']> extends Site {
  readonly node: BoundOf<Kind>;
}

/** An `if`, with its `else` parts. */
export interface Choice extends Site {
  readonly node: BoundStatementOf<'if'>;
}

/** A `foreach`. */
export interface Walk {
  readonly variable: Local;
  readonly collection: Bound;
}

/** What one method or accessor does, flattened, so that no rule walks the tree again. */
export interface Routine {
  readonly method: MethodSymbol;
  /** The built-in event that it handles. */
  readonly event: string | undefined;
  readonly parameters: readonly Local[];
  readonly calls: Call[];
  readonly writes: Write[];
  readonly localReads: Use<'local'>[];
  readonly fieldReads: Use<'field'>[];
  readonly casts: Use<'convert'>[];
  readonly operations: Use<'binary'>[];
  readonly newArrays: Use<'newArray'>[];
  /** Read or written. */
  readonly elements: Use<'element'>[];
  /** The calls that are whole statements. */
  readonly discards: Use<'call'>[];
  readonly choices: Choice[];
  readonly walks: Walk[];
  readonly returns: Site[];
}

/** The layer mask that a query of `Physics` is given. */
export function maskOf({ method, args }: Call): Bound | undefined {
  if (method.owner.name !== 'Physics') return undefined;
  return args[method.parameters.findIndex(({ name }) => name.toLowerCase() === 'layermask')];
}

export function covers(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function isLog({ method }: Call): boolean {
  return method.name.startsWith('Log') && method.owner.name === 'Debug';
}

export function isGuarded(site: Site, test: (guard: Guard) => boolean): boolean {
  for (let { guard } = site; guard; guard = guard.outer) if (test(guard)) return true;
  return false;
}

/** They are on different sides of one condition, or in different cases of one switch. */
export function areExclusive(a: Site, b: Site): boolean {
  const differ = <Value>(mine: Value | undefined, other: Value | undefined): boolean =>
    mine !== undefined && other !== undefined && mine !== other;
  return isGuarded(a, (mine) =>
    isGuarded(
      b,
      (other) =>
        (mine.branch?.condition === other.branch?.condition && differ(mine.branch?.holds, other.branch?.holds)) ||
        (mine.condition === other.condition &&
          (differ(mine.holds, other.holds) || differ(mine.section, other.section))),
    ),
  );
}
