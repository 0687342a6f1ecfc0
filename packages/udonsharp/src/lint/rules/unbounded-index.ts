import { initialiserOf } from '../../bind/bodies.ts';
import type { Bound } from '../../bind/bound.ts';
import { at, type Finding } from '../finding.ts';
import { originsOf } from '../model/flow.ts';
import { isGuarded, type Use } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { contains, isApi, memberOf, reads, variableOf, withoutCasts } from '../model/values.ts';

/** More joins than an instance sees in its life. */
const ROOM_FOR_ALL_IDS = 1000;
const MAY_BE_NEGATIVE = /^(GetServerTimeInMilliseconds|GetHashCode)$/;

/** EVT-14, ERR-1. One finding for a method. */
export function* unboundedIndex(script: Script): Iterable<Finding> {
  for (const { calls, elements } of script.own) {
    if (!calls.some((call) => call.method.name === 'get_playerId' || MAY_BE_NEGATIVE.test(call.method.name))) continue;
    for (const element of elements) {
      const origins = originsOf(element, element.node.index);
      const message = idFault(script, element, origins) ?? signFault(origins);
      if (!message || isTested(element, origins)) continue;
      yield { ...at(element), rule: 'unbounded-index', message };
      break;
    }
  }
}

const isId = (value: Bound): boolean => isApi(memberOf(value), 'VRCPlayerApi', 'playerId');

function idFault(script: Script, { node: { array } }: Use<'element'>, origins: readonly Bound[]): string | undefined {
  const isPlain = (value: Bound): boolean => {
    const bare = withoutCasts(value);
    if (bare.kind === 'binary')
      return /^[+-]$/.test(bare.operator) && bare.right.kind === 'constant' && isPlain(bare.left);
    return isId(bare) || variableOf(bare) !== undefined;
  };
  const firstId = origins.findIndex((origin) => contains(origin, isId));
  if (firstId < 0 || !origins.slice(0, firstId + 1).every(isPlain) || mayHaveRoom(script, array)) return undefined;
  return "A playerId is no place in a list: it rises with each join and is never reused. After enough joins, rejoins included, this index halts the behaviour. Look up the player's place, or use a DataDictionary.";
}

/** It is made very long, or by a length that the script works out. */
function mayHaveRoom(script: Script, array: Bound): boolean {
  if (array.kind !== 'field') return true;
  const made = script.writesTo(array.field).filter(({ target }) => variableOf(target) === array.field);
  return [initialiserOf(array.field)?.value, ...made.map(({ value }) => value)].some(
    (value) =>
      value &&
      (value.kind !== 'newArray' || value.size.kind !== 'constant' || Number(value.size.value) >= ROOM_FOR_ALL_IDS),
  );
}

function signFault(origins: readonly Bound[]): string | undefined {
  const keepsSign = (value: Bound): Bound | undefined => {
    const bare = withoutCasts(value);
    return bare.kind === 'binary' && /^[*/%]$/.test(bare.operator) ? keepsSign(bare.left) : bare;
  };
  // A variable that is set again may have been put right.
  const [index, stored, another] = origins;
  const value = another ? undefined : (stored ?? index);
  const source = value && (!stored || (index && variableOf(index))) ? keepsSign(value) : undefined;
  const name = source?.kind === 'call' && !source.method.origin ? source.method.name : '';
  return MAY_BE_NEGATIVE.test(name)
    ? `${name} can be negative, and so can a remainder of it. Then this index halts the behaviour. Take Mathf.Abs of the remainder.`
    : undefined;
}

function isTested(element: Use<'element'>, origins: readonly Bound[]): boolean {
  const isIndex = (part: Bound): boolean => {
    const variable = variableOf(part);
    return isId(part) || (variable !== undefined && part.type.isValueType && origins.some((it) => reads(it, variable)));
  };
  const isLimit = (part: Bound): boolean =>
    part.kind === 'binary' && /^[<>]/.test(part.operator) && contains(part, isIndex);
  return isGuarded(element, ({ condition }) => contains(condition, isLimit));
}
