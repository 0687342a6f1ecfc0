import type { Local } from '../../bind/bound.ts';
import { Types } from '../../symbols/known-types.ts';
import { isByRef } from '../../symbols/members.ts';
import { at, type Finding, warnIf } from '../finding.ts';
import { areExclusive, covers, type Routine, type Write } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { memberOf, reads, variableOf } from '../model/values.ts';

/** A local that is merely declared and left is harmless. These forms show that the value was meant for something. */
export function* lostValue({ own }: Script): Iterable<Finding> {
  for (const routine of own) {
    const overwritten = routine.writes.find(readsItselfTooLate);
    if (overwritten) {
      const message =
        'UdonSharp writes to the variable before it has worked out the right side, so the old value is gone when this reads it. Use a second variable.';
      yield { ...at(overwritten), rule: 'lost-value', message };
    }
    for (const write of routine.writes) {
      const local =
        write.target.kind === 'local' && write.value && write.loopStart === undefined ? write.target.local : undefined;
      // The first value is the declaration's.
      if (!local || covers(write.span, local.span)) continue;
      const fault = reversed(routine, write, local) ?? overwrittenAnswer(routine, write, local);
      // The limit may be one that is hardly ever reached.
      const message = fault ?? correctedInVain(routine, write, local);
      if (!message) continue;
      yield { ...at(write), ...warnIf(fault !== undefined), rule: 'lost-value', message };
      break;
    }
  }
}

/** `target = found ?? target`, and `pair = new[] { pair[1], pair[0] }`. */
function readsItselfTooLate({ target, value }: Write): boolean {
  const variable = variableOf(target);
  if (!variable || !value) return false;
  if (value.kind === 'newArray') return value.items.some((item) => reads(item, variable));
  return (
    value.kind === 'shortCircuit' &&
    value.operator === '??' &&
    variableOf(value.left) !== variable &&
    reads(value.right, variable)
  );
}

/** `speed = _speed`, where `speed` is a parameter that nothing reads. */
function reversed({ method, parameters, localReads }: Routine, { value }: Write, local: Local): string | undefined {
  const parameter = method.parameters[parameters.indexOf(local)];
  if (!parameter || isByRef(parameter) || value?.kind !== 'field') return undefined;
  return localReads.some(({ node }) => node.local === local)
    ? undefined
    : `This sets the parameter ${local.name}, which nothing reads, and leaves ${value.field.name} as it was. Swap the two sides.`;
}

/** `if (force > limit) force = limit;`, and then something else is used. */
function correctedInVain(
  { localReads, parameters, writes, calls }: Routine,
  write: Write,
  local: Local,
): string | undefined {
  const { guard, order } = write;
  if (!guard || !reads(guard.condition, local) || parameters.includes(local) || !local.type.isValueType)
    return undefined;
  // Beside other work, it only keeps the variable true.
  const isAlone = [...writes, ...calls].every((site) => site.guard !== guard || covers(write.span, site.span));
  if (!isAlone || local.type === Types.bool) return undefined;
  return localReads.some((read) => read.node.local === local && read.order > order)
    ? undefined
    : `${local.name} is corrected here, and nothing reads it afterwards. The code after this was most likely meant to use it.`;
}

/** `if (a) found = Has(a); if (b) found = Has(b);` */
function overwrittenAnswer({ writes, localReads }: Routine, write: Write, local: Local): string | undefined {
  const asked =
    local.type === Types.bool && write.guard && write.value?.kind === 'call' ? write.value.method : undefined;
  const earlier = asked && writes.findLast((other) => other.order < write.order && variableOf(other.target) === local);
  if (
    !earlier?.guard ||
    earlier.guard === write.guard ||
    !earlier.value ||
    memberOf(earlier.value) !== asked ||
    areExclusive(earlier, write)
  )
    return undefined;
  return localReads.some(({ node, order }) => node.local === local && order > earlier.order && order < write.order)
    ? undefined
    : `This overwrites what the "if" before it put into ${local.name}, so only the last answer counts. Combine the two, as with "|=".`;
}
