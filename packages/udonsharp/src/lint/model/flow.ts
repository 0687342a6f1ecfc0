/* Where a value comes from, within one method. */
import type { Bound } from '../../bind/bound.ts';
import type { Site, Write } from './routine.ts';
import { contains, fieldBehind, reads, type Variable, variableOf } from './values.ts';

/** The value, and what the method has put into its variables before the site, and so on. */
export function originsOf({ routine, order }: Site, value: Bound): Bound[] {
  const origins = [value];
  const open = new Set(routine.writes.filter((write) => write.order < order && write.value));
  for (const origin of origins) {
    for (const write of open) {
      const variable = variableSetBy(write);
      if (!variable || !write.value || !reads(origin, variable)) continue;
      open.delete(write);
      origins.push(write.value);
    }
  }
  return origins;
}

export function derivesFrom(site: Site, value: Bound, test: (part: Bound) => boolean): boolean {
  return originsOf(site, value).some((origin) => contains(origin, test));
}

/** Whenever `later` runs, `earlier` has run before it. */
export function alwaysPrecedes(earlier: Site, later: Site): boolean {
  if (earlier.routine !== later.routine || earlier.order >= later.order) return false;
  let { guard } = later;
  while (guard && guard !== earlier.guard) guard = guard.outer;
  return guard === earlier.guard;
}

export function writesBetween(from: Site, to: Site, variable: Variable): Write[] {
  return from.routine.writes.filter(
    (write) => write.order > from.order && write.order < to.order && variableSetBy(write) === variable,
  );
}

/** Also for `position.x`. */
export function variableSetBy({ target }: Write): Variable | undefined {
  const whole = target.kind === 'property' && target.receiver?.type.isValueType ? target.receiver : target;
  return variableOf(whole) ?? fieldBehind(target);
}
