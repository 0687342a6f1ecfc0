import { changeCallbackOf } from '../../check/behaviour-facts.ts';
import { type Finding, nameOf, warnIf } from '../finding.ts';
import { isImmediate, type Script } from '../model/script.ts';

/** NET-11. */
export function* callbackDropsValue(script: Script): Iterable<Finding> {
  for (const field of script.fields) {
    const property = changeCallbackOf(field);
    const setter = property && script.own.find(({ method }) => method === property.setter);
    if (!property || !setter) continue;
    const run = script.reachedFrom([setter], isImmediate);
    if (script.writesTo(field).some(({ routine }) => run.has(routine))) continue;
    // A setter that only passes the value on needs no copy of it, unless the value can come back to the first.
    const isSynced = script.synced.has(field);
    if (script.readsOf(field).length === 0 && (!isSynced || field.type.name !== 'Boolean')) continue;
    const [cause, effect] = isSynced
      ? ['a received value', 'the other players keep']
      : ['SetProgramVariable', 'it keeps'];
    yield {
      member: property,
      ...warnIf(isSynced || script.project.quotes(field.name)),
      rule: 'callback-drops-value',
      message: `For ${cause} Udon calls this setter in place of storing it, and the setter never assigns ${nameOf(field)}. So ${effect} the first value. Add "${nameOf(field)} = value;".`,
    };
  }
}
