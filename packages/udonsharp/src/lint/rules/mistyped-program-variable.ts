import { display, erased, Types } from '../../symbols/known-types.ts';
import { type Finding, warnIf } from '../finding.ts';
import type { Script } from '../model/script.ts';
import { classesOf } from '../model/targets.ts';
import { withoutCasts } from '../model/values.ts';

/** VM-4. For a behaviour of no known class, the other classes' fields of that name stand in, for an info. */
export function* mistypedProgramVariable(script: Script): Iterable<Finding> {
  for (const { calls, method: member } of script.own) {
    for (const { method, receiver, args } of calls) {
      if (method.name !== 'SetProgramVariable' || method.origin || !receiver) continue;
      const [given, boxed] = args;
      if (given?.kind !== 'constant' || typeof given.value !== 'string' || !boxed) continue;
      const name = given.value;
      const { type, span } = boxed.kind === 'convert' && boxed.conversion === 'box' ? boxed.operand : boxed;
      if (!type.isValueType) continue;
      const known = classesOf(script, withoutCasts(receiver));
      const declared = script.project
        .declarationsOf(name)
        .filter(({ owner }) => (known.length === 0 ? owner !== script.type : known.includes(owner)));
      if (declared.some(({ writtenType }) => writtenType === display(type))) continue;
      const fields = declared.flatMap(({ owner }) => owner.declared(name)).filter((other) => other.kind === 'field');
      const [field] = fields;
      const fits = fields.some((other) => other.type === Types.object || erased(other.type) === erased(type));
      if (!field || fits || field.type.kind === 'error') continue;
      const wanted = [...new Set(fields.map((other) => display(other.type)))].join(' or ');
      const home = fields.length > 1 ? `${fields.length} classes` : field.owner.name;
      const message = `${name} is ${wanted} in ${home}, and this stores ${display(type)} in it. SetProgramVariable converts nothing, so a script that then computes with the field halts. Pass exactly ${wanted}.`;
      // Other scripts may read it through a cast, which does convert (SEM-4).
      const isRead = known.length > 0 && fields.every((other) => script.project.isOperandAtHome(other));
      yield { member, span, ...warnIf(isRead), rule: 'mistyped-program-variable', message };
    }
  }
}
