import { isBehaviour } from '../symbols/known-types.ts';
import type { SourceType } from '../symbols/source-type.ts';
import type { LintRule } from './finding.ts';
import { type Judged, judge } from './judge.ts';
import type { Project } from './model/project.ts';
import { Script } from './model/script.ts';
import { badNetworkEvent } from './rules/bad-network-event.ts';
import { broadcastByEveryone } from './rules/broadcast-by-everyone.ts';
import { callbackBeforeStart } from './rules/callback-before-start.ts';
import { callbackDropsValue } from './rules/callback-drops-value.ts';
import { claimOutlivesPlayer } from './rules/claim-outlives-player.ts';
import { constantCondition } from './rules/constant-condition.ts';
import { copiedSlip } from './rules/copied-slip.ts';
import { costlyEveryFrame } from './rules/costly-every-frame.ts';
import { discardedResult } from './rules/discarded-result.ts';
import { echoedControl } from './rules/echoed-control.ts';
import { enumAsText } from './rules/enum-as-text.ts';
import { enumDefaultArgument } from './rules/enum-default-argument.ts';
import { eventBeforeSync } from './rules/event-before-sync.ts';
import { eventRunsTwice } from './rules/event-runs-twice.ts';
import { frozenInitialiser } from './rules/frozen-initialiser.ts';
import { haltingCast } from './rules/halting-cast.ts';
import { implicitNetworkEntry } from './rules/implicit-network-entry.ts';
import { inputInPhysicsStep } from './rules/input-in-physics-step.ts';
import { instantiatedNotNetworked } from './rules/instantiated-not-networked.ts';
import { jsonNumber } from './rules/json-number.ts';
import { loopSlip } from './rules/loop-slip.ts';
import { lostValue } from './rules/lost-value.ts';
import { missedQuery } from './rules/missed-query.ts';
import { missingEventTarget } from './rules/missing-event-target.ts';
import { misspeltEvent } from './rules/misspelt-event.ts';
import { mistakenArgument } from './rules/mistaken-argument.ts';
import { mistimedFrame } from './rules/mistimed-frame.ts';
import { mistypedProgramVariable } from './rules/mistyped-program-variable.ts';
import { neverAssigned } from './rules/never-assigned.ts';
import { nullUsed } from './rules/null-used.ts';
import { offByOne } from './rules/off-by-one.ts';
import { otherOwner } from './rules/other-owner.ts';
import { ownerOnlyCall } from './rules/owner-only-call.ts';
import { ownershipByEveryone } from './rules/ownership-by-everyone.ts';
import { playerCountDrifts } from './rules/player-count-drifts.ts';
import { playerDataBeforeRestore } from './rules/player-data-before-restore.ts';
import { randomByEveryone } from './rules/random-by-everyone.ts';
import { recursionWithoutAttribute } from './rules/recursion-without-attribute.ts';
import { repeatsWhileHeld } from './rules/repeats-while-held.ts';
import { requestThenDeactivate } from './rules/request-then-deactivate.ts';
import { requestWithoutSync } from './rules/request-without-sync.ts';
import { senderNotUpdated } from './rules/sender-not-updated.ts';
import { speedByFrameRate } from './rules/speed-by-frame-rate.ts';
import { staleInCallback } from './rules/stale-in-callback.ts';
import { stateByNetworkEvent } from './rules/state-by-network-event.ts';
import { stateByTrigger } from './rules/state-by-trigger.ts';
import { stuckFlag } from './rules/stuck-flag.ts';
import { syncBudget } from './rules/sync-budget.ts';
import { syncNotApplied } from './rules/sync-not-applied.ts';
import { syncWithoutOwnership } from './rules/sync-without-ownership.ts';
import { syncWithoutRequest } from './rules/sync-without-request.ts';
import { syncedArrayNeedsManual } from './rules/synced-array-needs-manual.ts';
import { syncedArrayNull } from './rules/synced-array-null.ts';
import { syncedLocalTime } from './rules/synced-local-time.ts';
import { timerEndsWithOwner } from './rules/timer-ends-with-owner.ts';
import { timerPilesUp } from './rules/timer-piles-up.ts';
import { timerStopsEarly } from './rules/timer-stops-early.ts';
import { unboundedIndex } from './rules/unbounded-index.ts';
import { uncheckedHit } from './rules/unchecked-hit.ts';
import { uncheckedPlayer } from './rules/unchecked-player.ts';
import { unfilteredPlayerEvent } from './rules/unfiltered-player-event.ts';
import { unknownProgramVariable } from './rules/unknown-program-variable.ts';
import { unreadSetting } from './rules/unread-setting.ts';

const RULES: readonly LintRule[] = [
  badNetworkEvent,
  broadcastByEveryone,
  callbackBeforeStart,
  callbackDropsValue,
  claimOutlivesPlayer,
  constantCondition,
  copiedSlip,
  costlyEveryFrame,
  discardedResult,
  echoedControl,
  enumAsText,
  enumDefaultArgument,
  eventBeforeSync,
  eventRunsTwice,
  frozenInitialiser,
  haltingCast,
  implicitNetworkEntry,
  inputInPhysicsStep,
  instantiatedNotNetworked,
  jsonNumber,
  loopSlip,
  lostValue,
  missedQuery,
  missingEventTarget,
  misspeltEvent,
  mistakenArgument,
  mistimedFrame,
  mistypedProgramVariable,
  neverAssigned,
  nullUsed,
  offByOne,
  otherOwner,
  ownerOnlyCall,
  ownershipByEveryone,
  playerCountDrifts,
  playerDataBeforeRestore,
  randomByEveryone,
  recursionWithoutAttribute,
  repeatsWhileHeld,
  requestThenDeactivate,
  requestWithoutSync,
  senderNotUpdated,
  speedByFrameRate,
  staleInCallback,
  stateByNetworkEvent,
  stateByTrigger,
  stuckFlag,
  syncBudget,
  syncedArrayNeedsManual,
  syncedArrayNull,
  syncedLocalTime,
  syncNotApplied,
  syncWithoutOwnership,
  syncWithoutRequest,
  timerEndsWithOwner,
  timerPilesUp,
  timerStopsEarly,
  unboundedIndex,
  uncheckedHit,
  uncheckedPlayer,
  unfilteredPlayerEvent,
  unknownProgramVariable,
  unreadSetting,
];

/** For a behaviour that compiles: in one that does not, the statement that would clear a finding may be the broken one. */
export function lintBehaviour(type: SourceType, project: Project): Judged[] {
  const script = new Script(type, project);
  return RULES.flatMap((rule) => [...rule(script)])
    .filter(({ member: { owner } }) => owner === type || !isBehaviour(owner))
    .flatMap((finding) => judge(script, finding) ?? []);
}
