/* The fault of `state-by-network-event` that only an Animator's controller shows. */
import { at, type Finding, warnIfScenes } from '../finding.ts';
import { ENDS_AN_ACTION, FRAME_EVENTS, isImmediate, type Script } from '../model/script.ts';
import { isOwnBroadcast } from '../model/sends.ts';
import { isApi } from '../model/values.ts';

/** JOIN-2. One finding for a class that has no other way to tell a joiner, nor to end the state by itself. */
export function* stateByTrigger(script: Script): Iterable<Finding> {
  const broadcasts = script.sends.filter(isOwnBroadcast);
  const mayMend =
    script.synced.size > 0 ||
    script.handlers('OnPlayerJoined', ...FRAME_EVENTS).length > 0 ||
    script.sends.some(({ kind }) => kind === 'delayed') ||
    broadcasts.some(({ call }) => ENDS_AN_ACTION.test(call.routine.method.name));
  for (const { call, name } of mayMend || script.isTrial ? [] : broadcasts) {
    const [trigger] = [...script.reachedFrom(script.targetsOf(call), isImmediate).keys()]
      .flatMap(({ calls }) => calls)
      .flatMap(({ method, args: [given] }) =>
        isApi(method, 'Animator', 'SetTrigger') && given?.kind === 'constant' ? String(given.value) : [],
      );
    if (trigger === undefined || !script.followsAnAction([call.routine])) continue;
    yield {
      ...at(call),
      rule: 'state-by-network-event',
      ...warnIfScenes(
        (usage) => usage.isLastingTrigger(trigger),
        'In its controller, the trigger leads to a state that stays.',
      ),
      message: `${name} sets the trigger "${trigger}", and a player who joins later never gets this event. Keep the state in an [UdonSynced] field, and apply it in OnDeserialization.`,
    };
    return;
  }
}
