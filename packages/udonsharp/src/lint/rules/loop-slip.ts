import { at, type Finding, textOf } from '../finding.ts';
import { isGuarded, type Routine, type Write } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { variableOf } from '../model/values.ts';

const OF_LAST_ROUND = /^_?(prev|last[A-Z])/;

export function* loopSlip({ own }: Script): Iterable<Finding> {
  for (const routine of own) {
    for (const write of routine.writes) {
      const message = write.target.kind === 'local' && (neverAdvanced(routine, write) ?? wrongCounter(routine, write));
      if (message) yield { ...at(write), rule: 'loop-slip', message };
    }
  }
}

/** `previous = points[0]`, where the loop takes `points[i]` and never hands it on. */
function neverAdvanced({ writes, localReads, method }: Routine, start: Write): string | undefined {
  const local = variableOf(start.target);
  if (!local || !start.value || !OF_LAST_ROUND.test(local.name)) return undefined;
  if (writes.some((write) => write !== start && variableOf(write.target) === local)) return undefined;
  const [before, after, more] = textOf(method, start.value.span).split(/\b0\b/);
  if (before === undefined || after === undefined || more !== undefined || before === '') return undefined;
  const isNext = ({ value, order, loopStart }: Write): boolean => {
    const text = value && order > start.order && loopStart !== undefined ? textOf(method, value.span) : '';
    return (
      text.startsWith(before) && text.endsWith(after) && /^[a-z]\w*$/.test(text.slice(before.length, -after.length))
    );
  };
  const next = writes.find(isNext);
  return next &&
    localReads.some((read) => read.node.local === local && read.order > next.order && read.loopStart !== undefined)
    ? `The loop after this never moves ${local.name} on, so it stays the first element. Set it at the end of each round.`
    : undefined;
}

/** `for (int j = 0; j < n; i++)` and `for (int j = 0; i < n; j++)`: the counter is never stepped, or never tested. */
function wrongCounter({ method, writes }: Routine, start: Write): string | undefined {
  const counter = variableOf(start.target);
  const lead = counter && textOf(method, { start: Math.max(0, start.span.start - 12), end: start.span.start });
  if (!counter || !lead || !/\bfor\s*\(\s*(int\s+)?$/.test(lead)) return undefined;
  const header = /^[^;,]*;\s*(\w+)\s*<=?[^;&|]*;\s*(?:\+\+(\w+)|(\w+)\+\+)\s*\)/.exec(
    textOf(method, { start: start.span.start, end: start.span.start + 200 }),
  );
  const [, tested, pre, post] = header ?? [];
  const stepped = pre ?? post;
  if (!header || tested === stepped || (tested !== counter.name && stepped !== counter.name)) return undefined;
  const other = tested === counter.name ? stepped : tested;
  const changesTested = writes.some(
    (write) =>
      write.order > start.order &&
      variableOf(write.target)?.name === tested &&
      isGuarded(
        write,
        ({ condition }) =>
          condition.span.start > start.span.start && condition.span.start < start.span.start + header[0].length,
      ),
  );
  return changesTested
    ? undefined
    : `This loop tests ${tested} and steps ${stepped}. One of them should be ${counter.name}, not ${other}.`;
}
