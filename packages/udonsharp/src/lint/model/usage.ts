import { hasAttribute } from '../../bind/attributes.ts';
import type { MethodSymbol } from '../../symbols/members.ts';
import type { SourceType } from '../../symbols/source-type.ts';
import type { Placement, SceneUse } from '../scene-use.ts';
import type { Routine } from './routine.ts';
import type { Script } from './script.ts';

/** What the scenes say of one behaviour and its subclasses. */
export class Usage {
  #placements: readonly Placement[] | undefined;

  constructor(
    private readonly script: Script,
    private readonly scenes: SceneUse,
  ) {}

  some(test: (placement: Placement) => boolean): boolean {
    return this.#all().some(test);
  }

  /** False for a script that is placed nowhere. */
  every(test: (placement: Placement) => boolean): boolean {
    return this.#all().length > 0 && this.#all().every(test);
  }

  isWired(method: MethodSymbol): boolean {
    return canBeWired(method) && this.scenes.names(method.name) === true;
  }

  isLastingTrigger(name: string): boolean {
    return this.scenes.isLastingTrigger(name);
  }

  get isInstalled(): boolean {
    return this.scenes.isInstalled(this.script.type.mainPart.scope.namespace.file.source.path);
  }

  /** An abstract class runs as its subclasses. */
  get isLeftOver(): boolean {
    const paths = this.#classes().flatMap((type) => (type.isConcrete ? (pathOf(type) ?? []) : []));
    return paths.length > 0 && paths.every((path) => this.scenes.isLeftOver(path));
  }

  /** A script that is placed nowhere may be new, or a library's, so its wiring is still to come. */
  neverRuns(routine: Routine): boolean {
    const ways = waysFromScenes(this.script, routine);
    if (!ways || this.#all().length === 0) return false;
    return ways.every(({ name }) => this.scenes.names(name) === false);
  }

  /** Only a scene could run it, and one does. */
  isRunByScene(routine: Routine): boolean {
    return waysFromScenes(this.script, routine)?.some((method) => this.isWired(method)) ?? false;
  }

  #all(): readonly Placement[] {
    this.#placements ??= this.#classes()
      .flatMap((type) => pathOf(type) ?? [])
      .flatMap((path) => this.scenes.placementsOf(path));
    return this.#placements;
  }

  #classes(): SourceType[] {
    const { type, project } = this.script;
    return [type, ...project.subclassesOf(type)];
  }
}

function pathOf({ namedPart }: SourceType): string | undefined {
  return namedPart?.scope.namespace.file.source.path;
}

function canBeWired({ access, isStatic, parameters }: MethodSymbol): boolean {
  return (access === 'public' || access === 'internal') && !isStatic && parameters.length === 0;
}

/** The methods through which a scene could run the routine. Undefined if something else may run it. */
function waysFromScenes(script: Script, routine: Routine): MethodSymbol[] | undefined {
  const leading = [...script.leadingTo((other) => other === routine)];
  if (leading.some(({ event }) => event !== undefined)) return undefined;
  const methods = leading.map(({ method }) => method);
  const isRunFromOutside = (method: MethodSymbol): boolean =>
    /^[gs]et_/.test(method.name) ||
    hasAttribute(method, 'NetworkCallable') ||
    // Such a method may be for the users of a library.
    (method.access !== 'private' && !canBeWired(method) && !pathOf(script.type)?.startsWith('Assets/')) ||
    script.project.isNamedOutside(method, methods);
  return methods.some(isRunFromOutside) ? undefined : methods.filter(canBeWired);
}
