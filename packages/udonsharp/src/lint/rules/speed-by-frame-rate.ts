import type { Bound } from '../../bind/bound.ts';
import { childrenOf } from '../../bind/children.ts';
import { Types } from '../../symbols/known-types.ts';
import type { FieldSymbol } from '../../symbols/members.ts';
import { at, type Finding, warnIf } from '../finding.ts';
import { isPersonal } from '../model/changes.ts';
import { holdsForLong } from '../model/lasting.ts';
import { type Call, type Guard, isGuarded, type Routine, type Site, type Write } from '../model/routine.ts';
import { FRAME_EVENTS, isImmediate, type Script, STAY_EVENTS } from '../model/script.ts';
import { contains, fieldBehind, isApi, memberOf, reads, variableOf } from '../model/values.ts';

const BY_FRAMES = 'three times as fast at 90 frames a second as at 30';
const BY_DISPLAY = 'twice as fast on a 144 Hz display as on a 72 Hz one';

/** EVT-9: in VRChat the fixed step follows the display too. One finding for a class. */
export function* speedByFrameRate(script: Script): Iterable<Finding> {
  for (const frame of script.handlers(...FRAME_EVENTS, ...STAY_EVENTS)) {
    const steps = [
      ...frame.writes.filter((write) => isFixedStep(frame, write)),
      ...frame.calls.filter((call) => isFixedMove(script, call)),
    ];
    const step = steps.find((site) => goesOn(script, site)) ?? pullIn(script, frame);
    if (!step) continue;
    yield {
      ...at(step),
      // How fast a decoration spins rarely matters, and what only the owner advances is at least the same for all.
      ...warnIf(!('method' in step && step.method.name === 'Rotate') && !isPersonal(step)),
      rule: 'speed-by-frame-rate',
      message: `${frame.method.name} makes the same step each time, so this runs ${/Fixed|Stay/.test(frame.method.name) ? BY_DISPLAY : BY_FRAMES}. Multiply a speed by Time.deltaTime.`,
    };
    return;
  }
}

/** `level += 0.5f`. Whole steps may count frames, and what the method also assigns starts afresh. */
function isFixedStep({ writes }: Routine, { target, value, order }: Write): boolean {
  if (target.kind === 'local' || target.type !== Types.float || value?.kind !== 'binary') return false;
  const { operator, left, right } = value;
  if (!/^[+-]$/.test(operator) || left.kind !== 'current' || right.kind !== 'constant') return false;
  const isOwn = (target.kind === 'field' || target.kind === 'property') && target.receiver?.kind === 'this';
  const isAssigned = (write: Write): boolean =>
    write.value?.kind !== 'binary' &&
    write.order < order &&
    !write.guard &&
    variableOf(write.target) === variableOf(target);
  return isOwn && !Number.isInteger(right.value) && !writes.some(isAssigned);
}

/** `velocity.y -= gravity`, for a velocity that the method then gives to the player. */
function pullIn(script: Script, frame: Routine): Write | undefined {
  const reached = [...script.reachedFrom([frame], (link) => isImmediate(link) && goesOn(script, link.call)).keys()];
  return reached.flatMap(({ calls, writes }) => {
    const given = calls
      .filter(({ method }) => isApi(method, 'VRCPlayerApi', 'SetVelocity'))
      .flatMap(({ args }) => args);
    return (given.length > 0 ? writes : []).filter((write) => {
      const [field, { value }] = [fieldBehind(write.target), write];
      if (!field || value?.kind !== 'binary' || value.operator !== '-' || value.left.kind !== 'current') return false;
      const isFixed =
        value.right.kind === 'constant' ||
        (value.right.kind === 'field' && script.writesTo(value.right.field).length === 0);
      return isFixed && given.some((velocity) => reads(velocity, field));
    });
  })[0];
}

/** `transform.Rotate(0, speed, 0)`, unless the method also places something, which makes it an offset. */
function isFixedMove(script: Script, { method, args, routine }: Call): boolean {
  if (method.origin || method.owner.name !== 'Transform' || !/^(Rotate|Translate)$/.test(method.name)) return false;
  const isFixed = (value: Bound): boolean => {
    if (value.kind === 'field')
      return (
        value.receiver.kind === 'this' && !value.field.name.startsWith('<') && script.writesTo(value.field).length === 0
      );
    const member = memberOf(value);
    return value.kind !== 'local' && (!member || member.owner.name === 'Vector3') && childrenOf(value).every(isFixed);
  };
  const places = ({ method: other }: Call): boolean =>
    other.origin !== undefined || (/^(set_|Set|LookAt)/.test(other.name) && other.owner.name === 'Transform');
  return args.every(isFixed) && !routine.calls.some(places);
}

/** It runs frame after frame: nothing on the way takes back a flag that it waits for. */
function goesOn(script: Script, site: Site): boolean {
  const stays = (flag: FieldSymbol): boolean => {
    const under = script
      .linksFrom(site.routine)
      .filter(({ call }) => isGuarded(call, ({ condition }) => variableOf(condition) === flag));
    const run = script.reachedFrom(
      under.map(({ to }) => to),
      isImmediate,
    );
    return !script.writesTo(flag).some(({ routine }) => routine === site.routine || run.has(routine));
  };
  // What a Stay event compares is what touches it, or how far the value has got.
  const isSteady = ({ condition }: Guard): boolean =>
    STAY_EVENTS.includes(site.routine.event ?? '') &&
    condition.kind === 'binary' &&
    condition.right.kind === 'constant' &&
    !contains(condition, (part) => /^(Time|Random|Input)$/.test(memberOf(part)?.owner.name ?? ''));
  return !isGuarded(site, (guard) => !holdsForLong(guard, stays) && !isSteady(guard));
}
