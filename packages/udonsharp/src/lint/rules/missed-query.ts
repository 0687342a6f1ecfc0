/* The faults of `unchecked-hit` in which a query may have found nothing at all. */
import type { Bound } from '../../bind/bound.ts';
import { at, type Finding } from '../finding.ts';
import { writesOf } from '../model/flow.ts';
import { type Call, type Guard, isGuarded, type Routine, type Site } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { dereferencesIn } from '../model/uses.ts';
import { contains, memberOf, reads, type Variable, variableOf } from '../model/values.ts';

interface Query {
  readonly call: Call;
  readonly hit: Variable;
  /** The calls on its hit, or on a part of that, until something else is given the hit. */
  readonly uses: Call[];
}

/** ERR-1. One finding of each kind for a method. */
export function* missedQuery({ own }: Script): Iterable<Finding> {
  for (const routine of own) yield* [useAfterMiss(routine) ?? [], untestedBody(routine) ?? []].flat();
}

/** A test elsewhere in the method shows that the author expects a collider without a body. */
function untestedBody(routine: Routine): Finding | undefined {
  const isBody = (value: Bound): boolean => memberOf(value)?.name === 'attachedRigidbody';
  const kept = routine.writes.find(({ value }) => value && isBody(value));
  const holder = kept && variableOf(kept.target);
  if (!holder || writesOf(routine, holder).some((write) => write !== kept && variableOf(write.target)))
    return undefined;
  const isTested = (site: Site): boolean =>
    isGuarded(site, ({ condition }) => reads(condition, holder) || contains(condition, isBody));
  const use = dereferencesIn(routine).find(
    ({ site, variable }) => variable === holder && site.order > kept.order && !isTested(site),
  );
  if (!use || !routine.choices.some(({ node }) => node.branches.some(({ condition }) => reads(condition, holder))))
    return undefined;
  const message = `attachedRigidbody is null for a wall or another collider that does not move, and then this halts the behaviour. Test ${holder.name} here too.`;
  return { ...at(use.site), rule: 'unchecked-hit', message };
}

function queriesIn({ calls }: Routine): Query[] {
  const queries: Query[] = [];
  const open = new Map<Variable | undefined, Query>();
  for (const call of calls.some(({ method }) => method.owner.name === 'Physics') ? calls : []) {
    const { method, receiver, args } = call;
    const whole = receiver?.kind === 'property' ? receiver.receiver : receiver;
    if (whole) open.get(variableOf(whole))?.uses.push(call);
    const [hit] = args.filter(({ type }) => type.name === 'RaycastHit').flatMap((arg) => variableOf(arg) ?? []);
    open.delete(hit);
    if (!hit || method.origin || method.owner.name !== 'Physics') continue;
    const query = { call, hit, uses: [] };
    queries.push(query);
    open.set(hit, query);
  }
  return queries;
}

function useAfterMiss(routine: Routine): Finding | undefined {
  const queries = queriesIn(routine);
  if (queries.length === 0) return undefined;
  const ignored = new Set(routine.discards.map(({ span }) => span));
  // A result that is kept, or passed on, may be tested in ways that do not show here.
  const tested = new Set(routine.choices.flatMap(({ node }) => node.branches.map(({ condition }) => condition.span)));
  for (const query of queries.filter(({ call: { span } }) => ignored.has(span) || tested.has(span))) {
    const { call, hit, uses } = query;
    const open = uses.filter((use) => !isGuarded(use, (guard) => mayTest(guard, query)));
    const halting = open.find(
      ({ receiver }) =>
        receiver && /^(collider|transform|rigidbody)$/.test(memberOf(receiver)?.name ?? '') && !variableOf(receiver),
    );
    if (halting) {
      const message = `This also runs when ${call.method.name} has hit nothing. Then ${hit.name} is empty, and this halts the behaviour. Test the result first.`;
      return { ...at(halting), rule: 'unchecked-hit', message };
    }
    const looksCloser = uses.some(
      ({ method }) => method.owner.name === 'RaycastHit' && !/^get_(point|normal)$/.test(method.name),
    );
    const zero = ignored.has(call.span) && !looksCloser && open.find(({ method }) => method.name === 'get_point');
    if (!zero) continue;
    const message = `The result of ${call.method.name} is not tested. When it hits nothing, ${hit.name}.point is the world's origin. Put the call in an "if".`;
    return { ...at(zero), rule: 'unchecked-hit', severity: 'info', message };
  }
  return undefined;
}

/** It reads the query, its hit, or a flag that the method sets after it. */
function mayTest({ condition }: Guard, { call: { span, order, routine }, hit }: Query): boolean {
  const isAboutQuery = (part: Bound): boolean => {
    const variable = variableOf(part);
    if (!variable) return part.span === span;
    return variable === hit || (writesOf(routine, variable).at(-1)?.order ?? order) > order;
  };
  return condition.span.start >= span.start && contains(condition, isAboutQuery);
}
