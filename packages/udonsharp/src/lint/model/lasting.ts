import type { Bound } from '../../bind/bound.ts';
import type { FieldSymbol } from '../../symbols/members.ts';
import { asksAboutOwnership, isLocalPlayer } from './networking.ts';
import { type Guard, isGuarded, type Site } from './routine.ts';
import { isLoopBound, nullTestIn, withoutCasts } from './values.ts';

/** That something is there, that a loop has further to go, or a flag that no frame event changes, such as `isHeld`. */
export function holdsForLong({ condition, holds }: Guard, isLasting: (flag: FieldSymbol) => boolean): boolean {
  if (holds === undefined) return false;
  const test = nullTestIn(condition);
  if (test) return test.meansPresent === holds;
  if (condition.kind === 'field') return isLasting(condition.field);
  return holds && (isLoopBound(condition) || asksAboutOwnership(condition) || isAboutLocalPlayer(condition));
}

/** No passing condition stands before it, and no flag. */
export function runsEachTime(site: Site): boolean {
  return !isGuarded(site, (guard) => !holdsForLong(guard, () => false));
}

/** `player == Networking.LocalPlayer`. */
function isAboutLocalPlayer(condition: Bound): boolean {
  return (
    condition.kind === 'binary' &&
    condition.operator === '==' &&
    [condition.left, condition.right].map(withoutCasts).some(isLocalPlayer)
  );
}
