/* The fault of `sync-without-ownership` in which the script asks who owns one object and changes another. */

import type { Bound } from '../../bind/bound.ts';
import { at, type Finding, textOf, warnIf } from '../finding.ts';
import { isPersonal } from '../model/changes.ts';
import { derivesFrom } from '../model/flow.ts';
import { isOwnObject, isRequest, isSetOwner } from '../model/networking.ts';
import { callsBeyond } from '../model/others.ts';
import type { Call, Site } from '../model/routine.ts';
import { CONTACT_EVENT, isImmediate, type Script } from '../model/script.ts';
import { isThis, variableOf } from '../model/values.ts';

/** NET-3, OWN-1. What touches an object is another object, and often another player's. */
export function* otherOwner(script: Script): Iterable<Finding> {
  for (const routine of script.own) {
    const [other] = CONTACT_EVENT.test(routine.event ?? '') ? routine.parameters : [];
    if (!other || !routine.calls.some(({ method }) => method.name === 'IsOwner')) continue;
    const own = [...script.reachedFrom([routine], isImmediate).keys()].flatMap(({ calls }) => calls);
    if (own.some((call) => [call, ...callsBeyond(call, () => true)].some(isSetOwner))) continue;
    const request = routine.calls.find((call) => {
      const isTouching = (value: Bound | undefined): boolean =>
        value !== undefined && derivesFrom(call, value, (part) => variableOf(part) === other);
      const owned = isRequest(call) || hasItsObjectSent(call) ? ownedAt(call) : [];
      if (owned.length === 0) return false;
      return isThis(call.receiver)
        ? script.synced.size > 0 && owned.every(isTouching)
        : isTouching(call.receiver) && owned.every(isOwnObject);
    });
    const [owned] = request ? ownedAt(request) : [];
    if (!request || !owned) continue;
    const changed = isThis(request.receiver) ? 'this object' : 'the object that touches it';
    yield {
      ...at(request),
      // Where the change waits for the owner too, it is only left out, and all players still agree.
      ...warnIf(!isThis(request.receiver) || script.syncedWritesIn(routine).length > 0),
      rule: 'sync-without-ownership',
      message: `This runs for the owner of ${textOf(routine.method, owned.span)}, and goes on to change and send ${changed}. When another player owns that, as its holder does, nothing is sent. Send an event to its owner.`,
    };
  }
}

/** It calls a method of another behaviour, which asks for its own fields to be sent, whoever owns them. */
function hasItsObjectSent(call: Call): boolean {
  const staysThere = (site: Site): boolean => !isPersonal(site) && site.routine.method.owner === call.method.owner;
  return callsBeyond(call, staysThere).some((inner) => isRequest(inner) && isThis(inner.receiver));
}

/** The objects that the local player has been found to own. */
function ownedAt(call: Call): Bound[] {
  const owned: Bound[] = [];
  for (let { guard } = call; guard; guard = guard.outer) {
    const { condition, holds } = guard;
    const object =
      holds && condition.kind === 'call' && condition.method.name === 'IsOwner' ? condition.args.at(-1) : undefined;
    if (object) owned.push(object);
  }
  return owned;
}
