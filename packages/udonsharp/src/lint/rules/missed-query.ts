/* The faults of `unchecked-hit` in which a query may have found nothing at all. */
import type { Bound } from '../../bind/bound.ts';
import { at, type Finding, nameOf } from '../finding.ts';
import { type Call, type Guard, isGuarded, type Routine } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { dereferencesIn } from '../model/uses.ts';
import { contains, memberOf, reads, type Variable, variableOf } from '../model/values.ts';

/** ERR-1. One finding of each kind for a method. */
export function* missedQuery({ own }: Script): Iterable<Finding> {
  for (const routine of own) {
    const [afterMiss] = routine.calls.filter(isCast).flatMap((query) => useAfterMiss(query) ?? []);
    if (afterMiss) yield { ...afterMiss, rule: 'unchecked-hit' };
    const body = routine.writes.find(({ value }) => value && memberOf(value)?.name === 'attachedRigidbody');
    const holder = body && variableOf(body.target);
    const use =
      holder &&
      dereferencesIn(routine).find(
        ({ site, variable }) =>
          variable === holder &&
          site.order > body.order &&
          !isGuarded(
            site,
            ({ condition }) =>
              reads(condition, holder) || contains(condition, (part) => memberOf(part)?.name === 'attachedRigidbody'),
          ),
      );
    // A test elsewhere shows that the author expects such colliders.
    if (use && routine.choices.some(({ node }) => node.branches.some(({ condition }) => reads(condition, holder)))) {
      const message = `attachedRigidbody is null for a wall or another collider that does not move, and then this halts the behaviour. Test ${holder.name} here too.`;
      yield { ...at(use.site), rule: 'unchecked-hit', message };
    }
  }
}

function isCast({ method, args }: Call): boolean {
  return method.owner.name === 'Physics' && !method.origin && args.some(({ type }) => type.name === 'RaycastHit');
}

function useAfterMiss(query: Call): Omit<Finding, 'rule'> | undefined {
  const { routine, args, order, span } = query;
  const [hit] = args.filter(({ type }) => type.name === 'RaycastHit').flatMap((arg) => variableOf(arg) ?? []);
  if (!hit) return undefined;
  const isQuery = (part: Bound): boolean => part.span === span;
  const isIgnored = routine.discards.some(({ node }) => isQuery(node));
  // A result that is kept, or passed on, may be tested in ways that do not show here.
  if (!isIgnored && !routine.choices.some(({ node }) => node.branches.some(({ condition }) => isQuery(condition))))
    return undefined;
  const end =
    routine.calls.find((other) => other.order > order && other.args.some((arg) => variableOf(arg) === hit))?.order ??
    Infinity;
  const mayTest = ({ condition }: Guard): boolean =>
    condition.span.start >= span.start &&
    (contains(condition, isQuery) || reads(condition, hit) || readsLater(routine, condition, order));
  const isPart = (value: Bound | undefined, names: RegExp): boolean =>
    value?.kind === 'property' &&
    names.test(value.property.name) &&
    value.receiver !== undefined &&
    variableOf(value.receiver) === hit;
  const open = routine.calls.filter(
    (call) =>
      call.order > order && call.order < end && call.receiver && reads(call.receiver, hit) && !isGuarded(call, mayTest),
  );
  const halting = open.find(({ receiver }) => isPart(receiver, /^(collider|transform|rigidbody)$/));
  if (halting)
    return {
      ...at(halting),
      message: `This also runs when ${query.method.name} has hit nothing. Then ${hit.name} is empty, and this halts the behaviour. Test the result first.`,
    };
  const tests = routine.calls.some(
    ({ method, receiver, order: when }) =>
      when > order && receiver && variableOf(receiver) === hit && !/^get_(point|normal)$/.test(method.name),
  );
  const zero =
    isIgnored &&
    !tests &&
    open.find(({ method, receiver }) => method.name === 'get_point' && receiver && variableOf(receiver) === hit);
  return zero
    ? {
        ...at(zero),
        severity: 'info',
        message: `The result of ${query.method.name} is not tested. When it hits nothing, ${hit.name}.${nameOf(zero.method)} is the world's origin. Put the call in an "if".`,
      }
    : undefined;
}

/** It reads a flag that the method sets after the query. */
function readsLater({ writes }: Routine, condition: Bound, order: number): boolean {
  const later: Variable[] = writes.flatMap((write) => (write.order > order ? (variableOf(write.target) ?? []) : []));
  return later.some((variable) => reads(condition, variable));
}
