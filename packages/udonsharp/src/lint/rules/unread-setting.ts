import { hasAttribute } from '../../bind/attributes.ts';
import { isSerialized } from '../../check/behaviour-facts.ts';
import type { FieldSymbol } from '../../symbols/members.ts';
import { type Finding, nameOf, sourceOf } from '../finding.ts';
import type { Script } from '../model/script.ts';

/** A field with another attribute may be for an editor tool, for sync, or only for show. */
const OF_A_SETTING = /^(Tooltip|Range|Min|Header|Space|SerializeField)$/;

/** Fields are often left over from code that has gone. One with a tooltip still promises the creator an effect. */
export function* unreadSetting(script: Script): Iterable<Finding> {
  for (const field of script.fields) {
    if (field.owner !== script.type || !field.type.isValueType || script.readsOf(field).length > 0) continue;
    if (
      !hasAttribute(field, 'Tooltip') ||
      !isSerialized(field) ||
      !field.origin.attributes.every(({ name }) => OF_A_SETTING.test(name))
    )
      continue;
    if (!standsOnce(field) || script.project.mayUse(field)) continue;
    yield {
      member: field,
      rule: 'unread-setting',
      severity: 'info',
      message: `No script reads ${nameOf(field)}, so unless an editor tool or a graph does, this setting has no effect. Use it, or remove it.`,
    };
  }
}

/** Editor code, or a use that is commented out, would name it again. */
function standsOnce(field: FieldSymbol): boolean {
  return sourceOf(field)?.text.split(new RegExp(`(?<![\\p{L}\\w])${field.name}(?![\\p{L}\\w])`, 'u')).length === 2;
}
