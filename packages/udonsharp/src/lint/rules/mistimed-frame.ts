/* The faults of `speed-by-frame-rate` that lie in how a frame's length is used, not in a fixed step. */

import type { Bound } from '../../bind/bound.ts';
import { childrenOf } from '../../bind/children.ts';
import { Types } from '../../symbols/known-types.ts';
import { at, type Finding } from '../finding.ts';
import { derivesFrom, heldIn } from '../model/flow.ts';
import { frameStartsOf } from '../model/frames.ts';
import type { Routine, Site, Write } from '../model/routine.ts';
import { isImmediate, type Script } from '../model/script.ts';
import { contains, isApi, memberOf, reads, variableOf, wholeVariableOf, withoutCasts } from '../model/values.ts';

interface Product {
  readonly site: Site;
  readonly operands: readonly Bound[];
}

/** In metres. Below it, the script only asks whether the thing has moved. */
const SMALLEST_STROKE = 0.02;
/** No hand goes further in a frame. Above it, the script looks for a teleport. */
const LONGEST_STROKE = 0.2;
const MOUSE =
  'A mouse axis is already the distance of one frame. With Time.deltaTime, the same movement goes a third as far at 90 frames a second as at 30. Leave it out.';

const isFrameLength = (value: Bound): boolean =>
  memberOf(value)?.owner.name === 'Time' && /deltaTime$/i.test(memberOf(value)?.name ?? '');

/** EVT-9. */
export function* mistimedFrame(script: Script): Iterable<Finding> {
  const starts = frameStartsOf(script);
  const inPhysics = script.reachedFrom(
    starts.filter(({ method }) => method.name.includes('Fixed')),
    isImmediate,
  );
  for (const [routine, start] of script.reachedFrom(starts, isImmediate)) {
    if (routine.method.owner !== script.type) continue;
    const found = (site: Site, message: string): Finding => ({ ...at(site), rule: 'speed-by-frame-rate', message });
    const calls = (name: RegExp): boolean => routine.calls.some(({ method }) => name.test(method.name));
    const mouse = calls(/^GetAxis(Raw)?$/) && productsIn(routine).find(scalesMouse);
    // Players' mice differ about as much.
    if (mouse) yield { ...found(mouse.site, MOUSE), severity: 'info' };
    const speed =
      !inPhysics.has(routine) &&
      calls(/^get_fixedDeltaTime$/) &&
      routine.operations.find(
        ({ node }) =>
          node.operator === '/' && isApi(memberOf(node.right), 'Time', 'fixedDeltaTime') && isLength(node.left),
      );
    if (speed)
      yield found(
        speed,
        `${start.method.name} runs once a frame, and this divides a distance by the physics step. So the speed is twice too high for a player who gets half of their display's frames. Use Time.deltaTime.`,
      );
    const twice = calls(/^get_deltaTime$/) && productsIn(routine).find(scalesStep);
    if (twice)
      yield found(
        twice.site,
        'This is already the movement of one frame. With Time.deltaTime, the same movement counts for far less at 90 frames a second than at 30. Divide by it for a speed, or leave it out.',
      );
    const unsummed = calls(/^get_deltaTime$/) && routine.writes.find(replacesWithStep);
    if (unsummed)
      yield found(
        unsummed,
        "This replaces the value with one frame's step towards its goal, so it stays near 0. Add the step, with +=.",
      );
    const stroke = calls(/^(Distance|get_magnitude)$/) && strokeIn(routine);
    if (stroke)
      yield found(
        stroke,
        'This compares the distance of one frame with a fixed number, so it takes three times the speed at 90 frames a second as at 30. Divide the distance by Time.deltaTime.',
      );
  }
}

function productsIn({ operations, calls }: Routine): Product[] {
  return [
    ...operations
      .filter(({ node }) => node.operator === '*')
      .map((site) => ({ site, operands: [site.node.left, site.node.right] })),
    ...calls.filter(({ method }) => method.name === 'op_Multiply').map((site) => ({ site, operands: site.args })),
  ];
}

function scalesMouse({ site, operands }: Product): boolean {
  const isMouse = (part: Bound): boolean =>
    part.kind === 'call' &&
    part.method.owner.name === 'Input' &&
    part.args.some((arg) => arg.kind === 'constant' && /^Mouse [XY]$/.test(String(arg.value)));
  // Inside Lerp or the like, the frame's length smooths and does not scale.
  const isFactor = (value: Bound): boolean => {
    const bare = withoutCasts(value);
    if (bare.kind === 'binary') return bare.operator === '*' && [bare.left, bare.right].some(isFactor);
    return bare.kind === 'call' ? bare.method.name === 'op_Multiply' && bare.args.some(isFactor) : isFrameLength(bare);
  };
  return operands.some(
    (timed) => isFactor(timed) && operands.some((other) => other !== timed && derivesFrom(site, other, isMouse)),
  );
}

/** `(hand - lastHand) * Time.deltaTime`, where the method ends with `lastHand = hand`. */
function scalesStep({ site: { routine }, operands: [moved, timed] }: Product): boolean {
  const isStep = (value: Bound): boolean => {
    const [a, b] = childrenOf(value);
    const operator = value.kind === 'binary' ? value.operator : memberOf(value)?.name;
    if (!a || !b) return false;
    if (operator === '+' || operator === 'op_Addition') return isStep(a) && isStep(b);
    const [now, last] = [wholeVariableOf(a), wholeVariableOf(b)];
    const isKept = ({ target, value: kept }: Write): boolean =>
      target.kind === 'field' && variableOf(target) === last && kept !== undefined && variableOf(kept) === now;
    return (operator === '-' || operator === 'op_Subtraction') && now !== undefined && routine.writes.some(isKept);
  };
  return moved !== undefined && timed !== undefined && isFrameLength(timed) && isStep(moved);
}

/** `v = (goal - v) * Time.deltaTime`, after which nothing is added to `v`, nor `v` to anything. */
function replacesWithStep({ target, value, routine, order }: Write): boolean {
  const variable = variableOf(target);
  const factorsOf = (part: Bound): Bound[] =>
    part.kind === 'binary' && part.operator === '*' ? [part.left, part.right].flatMap(factorsOf) : [part];
  const factors = variable && value ? factorsOf(value) : [];
  const isGap = (part: Bound): boolean =>
    part.kind === 'binary' && part.operator === '-' && variableOf(part.right) === variable;
  if (!variable || !factors.some(isFrameLength) || !factors.some(isGap)) return false;
  return !routine.operations.some(
    (sum) => sum.order > order && /^[+-]$/.test(sum.node.operator) && reads(sum.node, variable),
  );
}

function isLength(value: Bound): boolean {
  return value.type === Types.float && /^(Distance|magnitude)$/.test(memberOf(value)?.name ?? '');
}

/** `Distance(now, last) > 0.06f`, where `last = now` runs each time. */
function strokeIn({ operations, writes }: Routine): Site | undefined {
  return operations.find((test) => {
    const { operator, left, right } = test.node;
    if (
      !operator.startsWith('>') ||
      right.kind !== 'constant' ||
      Number(right.value) < SMALLEST_STROKE ||
      Number(right.value) > LONGEST_STROKE
    )
      return false;
    const length = heldIn(test, left);
    if (!isLength(length) || derivesFrom(test, left, isFrameLength)) return false;
    const has = (value: Bound | undefined): boolean =>
      value !== undefined &&
      variableOf(value) !== undefined &&
      contains(length, (part) => variableOf(part) === variableOf(value));
    return writes.some(
      ({ target, value, guard, order }) =>
        target.kind === 'field' &&
        has(target) &&
        has(value) &&
        (guard === undefined || (order < test.order && guard === test.guard)),
    );
  });
}
