/* Where a value comes from, within one method. */
import { append } from '@worldwright/scene/group-by';
import type { Bound } from '../../bind/bound.ts';
import { childrenOf } from '../../bind/children.ts';
import type { Routine, Site, Write } from './routine.ts';
import { contains, fieldBehind, type Variable, variableOf, wholeVariableOf } from './values.ts';

/** A slip lies within a few lines. Further on, the search would only cost time. */
const MOST_ORIGINS = 16;

const indexes = new WeakMap<Routine, Map<Variable, Write[]>>();

/** The method's writes to the variable, or to a part of it, in order. */
export function writesOf(routine: Routine, variable: Variable): readonly Write[] {
  let index = indexes.get(routine);
  if (!index) {
    index = new Map();
    for (const write of routine.writes) {
      const written = wholeVariableOf(write.target) ?? fieldBehind(write.target);
      if (written) append(index, written, write);
    }
    indexes.set(routine, index);
  }
  return index.get(variable) ?? [];
}

/** For a variable that the method sets just once, before the site: what it holds. Otherwise the value itself. */
export function heldIn({ routine, order }: Site, value: Bound): Bound {
  const variable = variableOf(value);
  const [only, another] = variable ? writesOf(routine, variable) : [];
  return only?.value && !another && only.order < order && variableOf(only.target) ? only.value : value;
}

/** Whether the value, or what the method has put into its variables before the site, has such a part. */
export function derivesFrom({ routine, order }: Site, value: Bound, test: (part: Bound) => boolean): boolean {
  const origins = new Set([value]);
  const addOrigins = (part: Bound): void => {
    const variable = variableOf(part);
    for (const write of variable ? writesOf(routine, variable) : []) {
      if (write.order >= order || origins.size >= MOST_ORIGINS) break;
      if (write.value) origins.add(write.value);
    }
    childrenOf(part).forEach(addOrigins);
  };
  for (const origin of origins) {
    if (contains(origin, test)) return true;
    addOrigins(origin);
  }
  return false;
}

/** Whenever `later` runs, `earlier` has run before it. */
export function alwaysPrecedes(earlier: Site, later: Site): boolean {
  if (earlier.routine !== later.routine || earlier.order >= later.order) return false;
  let { guard } = later;
  while (guard && guard !== earlier.guard) guard = guard.outer;
  return guard === earlier.guard;
}
