import { initialiserOf } from '../../bind/bodies.ts';
import type { Bound, BoundOf } from '../../bind/bound.ts';
import { at, type Finding } from '../finding.ts';
import { derivesFrom, heldIn } from '../model/flow.ts';
import { isGuarded, type Site, type Use } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { contains, isPlayerId, variableOf, withoutCasts } from '../model/values.ts';

/** More joins than an instance sees in its life. */
const ROOM_FOR_ALL_IDS = 1000;
const MOST_STEPS = 12;
const MAY_BE_NEGATIVE = /^(GetServerTimeInMilliseconds|GetHashCode)$/;

/** EVT-14, ERR-1. One finding for a method. */
export function* unboundedIndex(script: Script): Iterable<Finding> {
  for (const { calls, elements } of script.own) {
    if (!calls.some((call) => call.method.name === 'get_playerId' || MAY_BE_NEGATIVE.test(call.method.name))) continue;
    for (const element of elements) {
      const message = faultOf(script, element);
      if (!message || isTested(element)) continue;
      yield { ...at(element), rule: 'unbounded-index', message };
      break;
    }
  }
}

function faultOf(script: Script, element: Use<'element'>): string | undefined {
  const { array, index } = element.node;
  const isOffset = ({ operator, right }: BoundOf<'binary'>): boolean =>
    /^[+-]$/.test(operator) && right.kind === 'constant';
  if (isPlayerId(sourceOf(element, index, isOffset)) && !mayHaveRoom(script, array))
    return "A playerId is no place in a list: it rises with each join and is never reused. After enough joins, rejoins included, this index halts the behaviour. Look up the player's place, or use a DataDictionary.";
  const signed = sourceOf(element, index, ({ operator }) => /^[*/%]$/.test(operator));
  return signed.kind === 'call' && !signed.method.origin && MAY_BE_NEGATIVE.test(signed.method.name)
    ? `${signed.method.name} can be negative, and so can a remainder of it. Then this index halts the behaviour. Take Mathf.Abs of the remainder.`
    : undefined;
}

/** Back through casts, some operations, and variables that are set once: one that is set again may have been put right. */
function sourceOf(site: Site, value: Bound, passes: (operation: BoundOf<'binary'>) => boolean): Bound {
  let source = value;
  for (let step = 0; step < MOST_STEPS; step++) {
    const bare = withoutCasts(source);
    source = bare.kind === 'binary' && passes(bare) ? bare.left : heldIn(site, bare);
    if (source === bare) break;
  }
  return source;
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

function isTested(element: Use<'element'>): boolean {
  const isIndex = (part: Bound): boolean => {
    const variable = part.type.isValueType ? variableOf(part) : undefined;
    const isItsVariable = (origin: Bound): boolean => variable !== undefined && variableOf(origin) === variable;
    return isPlayerId(part) || derivesFrom(element, element.node.index, isItsVariable);
  };
  const isLimit = (part: Bound): boolean =>
    part.kind === 'binary' && /^[<>]/.test(part.operator) && contains(part, isIndex);
  return isGuarded(element, ({ condition }) => contains(condition, isLimit));
}
