import type { Span } from '../../source-text.ts';
import { at, type Finding, textOf } from '../finding.ts';
import { writesOf } from '../model/flow.ts';
import { isGuarded, type Routine, type Write } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { variableOf } from '../model/values.ts';

const OF_LAST_ROUND = /^_?(prev(ious)?(?![a-z])|last[A-Z])/;
const HEADER = /^[^;,]*;\s*([\p{L}\w]+)\s*<=?[^;&|]*;\s*(?:\+\+([\p{L}\w]+)|([\p{L}\w]+)\+\+)\s*\)/u;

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
  if (writesOf(start.routine, local).length > 1) return undefined;
  const [before, after, more] = textOf(method, start.value.span).split(/\b0\b/);
  if (before === undefined || after === undefined || more !== undefined || before === '') return undefined;
  const isNext = ({ value, order, loopStart }: Write): boolean => {
    const text = value && order > start.order && loopStart !== undefined ? textOf(method, value.span) : '';
    return (
      text.startsWith(before) &&
      text.endsWith(after) &&
      /^\p{L}[\p{L}\p{N}_]*$/u.test(text.slice(before.length, -after.length))
    );
  };
  const next = writes.find(isNext);
  return next &&
    localReads.some((read) => read.node.local === local && read.order > next.order && read.loopStart !== undefined)
    ? `The loop after this never moves ${local.name} on, so it stays the first element. Set it at the end of each round.`
    : undefined;
}

/** `for (int j = 0; j < n; i++)` and `for (int j = 0; i < n; j++)`: the loop never changes the local that it tests. */
function wrongCounter(routine: Routine, start: Write): string | undefined {
  const { method, localReads } = routine;
  const counter = variableOf(start.target);
  const { start: from } = start.span;
  if (!counter || !/\bfor\s*\(\s*(int\s+)?$/.test(textOf(method, { start: Math.max(0, from - 12), end: from })))
    return undefined;
  const [header = '', tested, pre, post] = HEADER.exec(textOf(method, { start: from, end: from + 200 })) ?? [];
  const stepped = pre ?? post;
  if (tested === stepped || (tested !== counter.name && stepped !== counter.name)) return undefined;
  const isInHeader = ({ span }: { span: Span }): boolean => span.start > from && span.start < from + header.length;
  const local = localReads.find((read) => isInHeader(read) && read.node.local.name === tested)?.node.local;
  if (!local || writesOf(routine, local).some((write) => isGuarded(write, ({ condition }) => isInHeader(condition))))
    return undefined;
  return `This loop tests ${tested} and steps ${stepped}. Both should be ${counter.name}.`;
}
