import { isSerialized } from '../../check/behaviour-facts.ts';
import { at, type Finding, nameOf } from '../finding.ts';
import { isGuarded, type Site } from '../model/routine.ts';
import { isImmediate, type Script, START_EVENTS } from '../model/script.ts';
import { dereferencesIn } from '../model/uses.ts';
import { contains, memberOf, variableOf } from '../model/values.ts';

/** EVT-4, JOIN-4, B-3. One finding for a class, since one call of its set-up mends all. */
export function* callbackBeforeStart(script: Script): Iterable<Finding> {
  const setters = script.syncedCallbacks;
  if (setters.length === 0) return;
  const atStart = script.reachedFrom(script.handlers(...START_EVENTS), isImmediate);
  const mayRun = script.reachedFrom(setters, isImmediate);
  // Any test of the script's own state, other than the synced one, may be waiting for Start.
  const isOpen = (site: Site): boolean =>
    !isGuarded(site, ({ condition }) =>
      contains(
        condition,
        (part) => memberOf(part)?.origin !== undefined && !(part.kind === 'field' && script.synced.has(part.field)),
      ),
    );
  for (const field of script.fields) {
    if (field.type.isValueType || field.initialiser || field.access === 'public' || isSerialized(field)) continue;
    const writes = script.writesTo(field).filter(({ target }) => variableOf(target) === field);
    if (writes.length === 0 || !writes.every(({ routine }) => atStart.has(routine) && !mayRun.has(routine))) continue;
    for (const [routine, start] of script.reachedFrom(setters, (link) => isImmediate(link) && isOpen(link.call))) {
      const use = dereferencesIn(routine).find(({ site, variable }) => variable === field && isOpen(site));
      if (!use) continue;
      const setUp = writes.map(({ routine }) => atStart.get(routine)?.event)[0];
      yield {
        ...at(use.site),
        rule: 'callback-before-start',
        message: `For a joiner the setter of ${nameOf(start.method)} now and then runs before ${setUp}, which sets ${nameOf(field)}. Then this halts the behaviour. Have the setter do that set-up first, if it has not been done.`,
      };
      return;
    }
  }
}
