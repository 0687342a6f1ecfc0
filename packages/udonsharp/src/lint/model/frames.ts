import { runsEachTime } from './lasting.ts';
import type { Routine } from './routine.ts';
import { FRAME_EVENTS, type Script } from './script.ts';

/** A manager calls such a method of its parts in place of their own frame event. */
const PASSED_ON = /(Update|Tick)$/;
const LONGEST_CHAIN = 3;

const starts = new WeakMap<Script, Routine[]>();

/** The frame events, and the methods that another behaviour's frame event calls each time. */
export function frameStartsOf(script: Script): readonly Routine[] {
  const isDriven = ({ event, method }: Routine, depth: number): boolean =>
    event
      ? FRAME_EVENTS.includes(event)
      : depth > 0 &&
        PASSED_ON.test(method.name) &&
        script.project.callsOf(method).some((call) => runsEachTime(call) && isDriven(call.routine, depth - 1));
  const found =
    starts.get(script) ??
    script.routines.filter(
      (routine) => (routine.event || routine.method.access === 'public') && isDriven(routine, LONGEST_CHAIN),
    );
  starts.set(script, found);
  return found;
}
