import { groupBy } from '@worldwright/scene/group-by';
import type { Bound } from '../../bind/bound.ts';
import { isSerialized } from '../../check/behaviour-facts.ts';
import { Types } from '../../symbols/known-types.ts';
import { at, type Finding, nameOf, textOf, warnIf } from '../finding.ts';
import { type Call, type Guard, isGuarded, type Site, type Use, type Write } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { isApi, reads, variableOf } from '../model/values.ts';

const EXCLUSIVE = 'With whole numbers, Random.Range never gives its second argument';

export function* offByOne(script: Script): Iterable<Finding> {
  yield* wrongLengths(script);
  for (const { calls, elements } of script.own) {
    for (const call of calls) {
      const message = isApi(call.method, 'Random', 'Range') ? rangeFault(call) : undefined;
      if (message) yield { ...at(call), rule: 'off-by-one', message };
    }
    const passed = new Set<Guard>();
    for (const element of elements) {
      const bound = looseBoundOf(element);
      if (!bound || passed.has(bound)) continue;
      passed.add(bound);
      yield {
        ...at(element),
        // Outside a loop, nothing shows that the index ever gets that far.
        ...warnIf(element.loopStart !== undefined && bound.holds === true),
        rule: 'off-by-one',
        message:
          'The test before this lets the index equal Length, and that index halts the behaviour. It must be less.',
      };
    }
  }
}

/** A loop that was copied takes its slip along, so the first finding for a length names the other arrays too. */
function* wrongLengths(script: Script): Iterable<Finding> {
  const slips = script.own.flatMap(({ elements, method }) =>
    elements.flatMap((element) => {
      const other = drawnForAnother(element) ?? countedForAnother(script, element);
      return other
        ? { element, own: textOf(method, element.node.array.span), measured: textOf(method, other.span) }
        : [];
    }),
  );
  for (const [measured, [first, ...rest]] of groupBy(slips, (slip) => slip.measured)) {
    const again =
      rest.length > 0
        ? ` It comes again for ${rest.map(({ own, element }) => `${own} in ${nameOf(element.routine.method)}`).join(', ')}.`
        : '';
    const message = `This picks from ${first.own} by the length of ${measured}, so it misses elements or halts when the two differ. One of the names is a slip.${again}`;
    // The inspector decides whether they differ.
    yield { ...at(first.element), rule: 'off-by-one', severity: 'info', message };
  }
}

/** The array whose `Length` it is. */
function measuredBy(value: Bound): Bound | undefined {
  return value.kind === 'property' && value.property.name === 'Length' ? value.receiver : undefined;
}

/** The `b` of `a[Random.Range(0, b.Length)]`. Parallel arrays would share an index that is kept in a variable. */
function drawnForAnother({ node: { array, index } }: Use<'element'>): Bound | undefined {
  const limit =
    index.kind === 'call' && /Random/.test(index.method.owner.name + index.method.name) ? index.args.at(-1) : undefined;
  const measured = limit && measuredBy(limit.kind === 'binary' && limit.operator === '-' ? limit.left : limit);
  const [own, other] = [variableOf(array), measured && variableOf(measured)];
  return own && other && own !== other && own.type === other.type ? measured : undefined;
}

/**
 * The `b` of `for (i < b.Length) a[i]`, where the loop has no other use for `b`, and the method has a loop of its own
 * for `a`. The inspector fills both, so nothing ties their lengths.
 */
function countedForAnother(script: Script, element: Use<'element'>): Bound | undefined {
  const {
    node: { array },
    routine,
  } = element;
  const loop = loopOver(element);
  const measured = loop?.measured;
  if (!loop || array.kind !== 'field' || measured?.kind !== 'field') return undefined;
  const fields = [array.field, measured.field];
  if (array.field === measured.field || array.type !== measured.type) return undefined;
  if (!fields.every((field) => isSerialized(field) && script.writesTo(field).length === 0)) return undefined;
  const isInLoop = (site: Site): boolean => isGuarded(site, (guard) => guard === loop.guard);
  if (routine.fieldReads.some((read) => read.node.field === measured.field && isInLoop(read))) return undefined;
  const uses = routine.elements.filter(({ node }) => variableOf(node.array) === array.field);
  const hasOwnLoop = uses.some((use) => variableOf(loopOver(use)?.measured ?? measured) === array.field);
  return hasOwnLoop && uses.find(isInLoop) === element ? measured : undefined;
}

/** The `i < b.Length` that bounds the index. */
function loopOver({
  node: { index },
  guard: innermost,
}: Use<'element'>): { guard: Guard; measured: Bound | undefined } | undefined {
  for (let guard = index.kind === 'local' ? innermost : undefined; guard; guard = guard.outer) {
    const { condition, holds } = guard;
    if (
      holds &&
      condition.kind === 'binary' &&
      condition.operator === '<' &&
      variableOf(condition.left) === variableOf(index)
    )
      return { guard, measured: measuredBy(condition.right) };
  }
  return undefined;
}

function rangeFault(call: Call): string | undefined {
  const { method, routine, args } = call;
  const [low, high] = args;
  if (method.type !== Types.int || low?.kind !== 'constant' || !high) return undefined;
  if (high.kind === 'constant') {
    const isWritten = /^\d+$/.test(textOf(routine.method, high.span));
    const isFixed = isWritten && Number(high.value) - Number(low.value) === 1;
    return isFixed ? `${EXCLUSIVE}, so this is always ${low.value}. Raise it by one, or use floats.` : undefined;
  }
  if (high.kind !== 'binary' || high.operator !== '-' || high.right.kind !== 'constant') return undefined;
  const array = measuredBy(high.left);
  if (low.value !== 0 || high.right.value !== 1 || !array || isAdjusted(call) || holdsOne(call, array))
    return undefined;
  return `${EXCLUSIVE}, so the last element is never picked. Leave out the "- 1".`;
}

/** The method has made it with a single element, which `Range(0, 0)` does pick. */
function holdsOne({ routine }: Call, array: Bound): boolean {
  const variable = variableOf(array);
  const writes = variable ? routine.writes.filter(({ target }) => variableOf(target) === variable) : [];
  return (
    writes.length > 0 &&
    writes.every(({ value }) => value?.kind === 'newArray' && value.size.kind === 'constant' && value.size.value === 1)
  );
}

/** One way to avoid a repeat is to draw from one fewer, and then to add to the result. */
function isAdjusted({ routine, span, order }: Call): boolean {
  const isDraw = (value: Bound | undefined): boolean => value?.span === span;
  const { target } = routine.writes.find(({ value }) => isDraw(value)) ?? {};
  const drawn = target && variableOf(target);
  const isResult = (value: Bound): boolean => isDraw(value) || (drawn !== undefined && variableOf(value) === drawn);
  return (
    routine.operations.some(({ node }) => node.operator === '+' && (isResult(node.left) || isResult(node.right))) ||
    routine.writes.some((write) => write.order > order && isResult(write.target) && write.value?.kind === 'binary')
  );
}

/** `i <= array.Length`, where that is all that is known of the `i` in `array[i]`, and no return may come first. */
function looseBoundOf({ node, guard: innermost, routine, order: used }: Use<'element'>): Guard | undefined {
  const [array, index] = [variableOf(node.array), variableOf(node.index)];
  if (!array || !index) return undefined;
  let guard = innermost;
  while (guard && !reads(guard.condition, index)) guard = guard.outer;
  if (guard?.holds === undefined || guard.condition.kind !== 'binary') return undefined;
  if (guard.condition.operator !== (guard.holds ? '<=' : '>')) return undefined;
  const { end } = guard.condition.span;
  const isChanged = ({ target, span, order }: Write): boolean =>
    variableOf(target) === index && span.start >= end && order < used;
  if (routine.writes.some(isChanged)) return undefined;
  const { left, right } = guard.condition;
  const measured = measuredBy(right);
  const mayLeave = routine.returns.some(({ loopStart }) => loopStart !== undefined);
  return !mayLeave && measured && variableOf(measured) === array && variableOf(left) === index ? guard : undefined;
}
