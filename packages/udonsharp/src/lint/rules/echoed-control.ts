/* The fault of `ownership-by-everyone` that goes through a slider, a toggle or a dropdown. */
import { at, type Finding, nameOf, warnIfScenes } from '../finding.ts';
import { isPersonal } from '../model/changes.ts';
import { callsByEveryone } from '../model/everyone.ts';
import { isLocalPlayer, isSetOwner } from '../model/networking.ts';
import type { Call, Routine } from '../model/routine.ts';
import { isLocal, type Script } from '../model/script.ts';
import { type Variable, variableOf } from '../model/values.ts';

const CONTROL = /^(Slider|Toggle|Scrollbar|(TMP_)?Dropdown)$/;

/** OWN-6. Setting a control from code fires its On Value Changed, as a player's touch does. One finding for a class. */
export function* echoedControl(script: Script): Iterable<Finding> {
  if (script.synced.size === 0 || !script.fields.some(({ type }) => CONTROL.test(type.name))) return;
  const starts = [...script.handlers('OnDeserialization'), ...script.syncedCallbacks];
  for (const [{ calls }, start] of script.reachedFrom(starts, (link) => isLocal(link) && !isPersonal(link.call))) {
    for (const call of calls) {
      const control = controlOf(call, 'set_');
      const handler = control && !isPersonal(call) && script.own.find((routine) => takesOver(script, routine, control));
      if (!handler) continue;
      const quiet = call.method.name === 'set_isOn' ? 'SetIsOnWithoutNotify' : 'SetValueWithoutNotify';
      yield {
        ...at(call),
        rule: 'ownership-by-everyone',
        ...warnIfScenes((usage) => usage.isWired(handler.method), 'A scene or prefab names that method.'),
        message: `Every player runs ${nameOf(start.method)}, and setting ${control.name} fires its On Value Changed. So each runs ${handler.method.name}, takes the object and sends it again. Use ${quiet}.`,
      };
      return;
    }
  }
}

function controlOf({ method, receiver }: Call, accessor: 'get_' | 'set_'): Variable | undefined {
  const isState = method.name === `${accessor}value` || method.name === `${accessor}isOn`;
  return isState && receiver && CONTROL.test(receiver.type.name) ? variableOf(receiver) : undefined;
}

/** It looks like the control's handler: it reads this control and no other, and takes the object whatever it finds. */
function takesOver(script: Script, routine: Routine, control: Variable): boolean {
  const read = new Set(routine.calls.flatMap((call) => controlOf(call, 'get_') ?? []));
  if (read.size !== 1 || !read.has(control) || !script.isRoot(routine) || routine.event) return false;
  return callsByEveryone(script, [routine]).some(({ call }) => isSetOwner(call) && call.args.some(isLocalPlayer));
}
