import type { Bound, Local } from '../../bind/bound.ts';
import { at, type Finding } from '../finding.ts';
import { type Call, isGuarded, maskOf, type Routine, type Site } from '../model/routine.ts';
import { CONTACT_EVENT, type Script } from '../model/script.ts';
import { isSpawned } from '../model/uses.ts';
import { contains, nullTestIn, reads, type Variable, variableOf, withoutCasts } from '../model/values.ts';

/** Players are on layers 9 and 10 (LAY-1). */
const PLAYER_LAYERS = 0b11 << 9;

/** ERR-7, ERR-1. */
export function* uncheckedHit({ own }: Script): Iterable<Finding> {
  for (const routine of own) {
    const hit = routine.calls.filter(mayFindPlayer).flatMap(uncheckedResults)[0];
    if (hit) {
      yield {
        ...at(hit),
        rule: 'unchecked-hit',
        message:
          "The query can find a player, whose collider VRChat gives as null, and then this halts the behaviour. Test it with Utilities.IsValid, or pass a layer mask without the players' layers.",
      };
    }
    const spawned = uncheckedSpawn(routine);
    if (spawned) {
      const message =
        'TryToSpawn gives null once the pool is used up, and then this halts the behaviour. Test the result first.';
      yield { ...at(spawned), rule: 'unchecked-hit', message };
    }
    const [other] = CONTACT_EVENT.test(routine.event ?? '') ? routine.parameters : [];
    const use = other && assumedComponents(routine, other)[0];
    if (use) {
      yield {
        ...at(use),
        rule: 'unchecked-hit',
        message: `${routine.event} runs for whatever touches this object. For one without that component GetComponent gives null, and this halts the behaviour. Test the result first.`,
      };
    }
  }
}

/** With any condition on the way, the script may know that an object is free. */
function uncheckedSpawn(routine: Routine): Call | undefined {
  const spawn = routine.calls.find(({ method }) => method.name === 'TryToSpawn');
  if (!spawn || spawn.guard) return undefined;
  return routine.calls.find(
    ({ receiver, guard, order }) => order > spawn.order && !guard && receiver && isSpawned(routine, receiver),
  );
}

function mayFindPlayer(query: Call): boolean {
  const { method } = query;
  if (method.origin || method.owner.name !== 'Physics' || !/[cC]ast(All)?$|^Overlap(?!.*NonAlloc)/.test(method.name))
    return false;
  const mask = maskOf(query);
  return !mask || (mask.kind === 'constant' && (Number(mask.value) & PLAYER_LAYERS) !== 0);
}

function uncheckedResults(query: Call): Call[] {
  const { routine, args, span, order } = query;
  const isQuery = (value: Bound | undefined): boolean => value?.span === span;
  const holders: Variable[] = [
    ...args.filter(({ type }) => type.name === 'RaycastHit').flatMap((arg) => variableOf(arg) ?? []),
    ...routine.writes.filter(({ value }) => isQuery(value)).flatMap(({ target }) => variableOf(target) ?? []),
  ];
  const isResult = (value: Bound): boolean => {
    const variable = variableOf(value.kind === 'element' ? value.array : value);
    return isQuery(value) || (variable !== undefined && holders.includes(variable));
  };
  holders.push(...routine.walks.filter(({ collection }) => isResult(collection)).map(({ variable }) => variable));
  const isFound = (value: Bound): boolean =>
    value.type.name === 'Collider' && isResult(value)
      ? true
      : value.kind === 'property' &&
        /^(collider|transform)$/.test(value.property.name) &&
        value.receiver?.type.name === 'RaycastHit' &&
        isResult(value.receiver);
  const uses = routine.calls.filter((call) => call.order > order && call.receiver && isFound(call.receiver));
  // Any test of an object, or a helper that is given the result, may be the one.
  const mayTest = (part: Bound): boolean =>
    (nullTestIn(part) !== undefined || (part.kind === 'call' && part.method.origin !== undefined) || isSame(part)) &&
    contains(part, (inner) => isResult(inner) || (inner.kind === 'local' && !inner.type.isValueType));
  return uses.filter((use) => !isGuarded(use, ({ condition }) => contains(condition, mayTest)));
}

function isSame(value: Bound): boolean {
  return value.kind === 'call' && /^op_(Ine|E)quality$/.test(value.method.name) && value.method.owner.name === 'Object';
}

/** Uses of a component of whatever has touched the object, with no condition at all on the way. */
function assumedComponents({ calls, writes, fieldReads }: Routine, other: Local): Site[] {
  const isLookUp = (value: Bound | undefined): boolean => {
    const call = value && withoutCasts(value);
    if (call?.kind !== 'call' || call.method.name !== 'GetComponent' || !call.receiver) return false;
    return reads(call.receiver, other) && !/^(Transform|Collider|Rigidbody)$/.test(value?.type.name ?? '');
  };
  const holders = writes.filter(({ value }) => isLookUp(value)).map(({ target }) => variableOf(target));
  const isAssumed = (value: Bound | undefined): boolean =>
    value !== undefined &&
    (isLookUp(value) || (variableOf(value) !== undefined && holders.includes(variableOf(value))));
  return [
    ...calls.filter(({ receiver }) => isAssumed(receiver)),
    ...fieldReads.filter(({ node }) => isAssumed(node.receiver)),
    ...writes.filter(({ target }) => target.kind === 'field' && isAssumed(target.receiver)),
  ].filter(({ guard }) => !guard);
}
