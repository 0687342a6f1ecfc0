import type { Bound, BoundStatement } from '../../bind/bound.ts';
import { childrenOf } from '../../bind/children.ts';
import { Types } from '../../symbols/known-types.ts';
import { type Finding, textOf, warnIf } from '../finding.ts';
import { alwaysPrecedes } from '../model/flow.ts';
import type { Choice } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { contains, isApi, memberOf, type Variable, variableOf } from '../model/values.ts';
import { faultIn, isNullTestOfValue, isSame } from './comparisons.ts';

type Fault = Pick<Finding, 'span' | 'message' | 'severity'>;

const NEVER_NULL = 'A struct or a number is never null, so this test always gives the same answer.';

export function* constantCondition(script: Script): Iterable<Finding> {
  for (const routine of script.own) {
    // A method often makes the same slip more than once.
    const faults: Fault[] = [];
    for (const choice of routine.choices)
      for (const fault of faultsOf(choice)) faults.push({ ...warnIf(!script.isOptional(choice)), ...fault });
    const fault = faults.find(({ severity }) => !severity) ?? faults[0];
    if (fault) yield { member: routine.method, rule: 'constant-condition', ...fault };
  }
}

function* faultsOf(choice: Choice): Iterable<Fault> {
  const { routine, node } = choice;
  for (const { condition, body } of node.ruledOut) {
    if (!isNullTestOfValue(routine, condition)) continue;
    const message = `${NEVER_NULL} The branch never runs: compare with a value such as Vector3.zero.`;
    // A precaution that only leaves is rarely missed.
    yield { span: condition.span, message, ...warnIf(!/\b(return\b|continue\s*;)/.test(textOf(routine.method, body))) };
  }
  for (const [index, { condition, body }] of node.branches.entries()) {
    const { span } = condition;
    const message = faultIn(routine, condition) ?? justStamped(choice, condition) ?? usedIfEmpty(choice, condition);
    if (message) yield { span, message };
    // Beside a test that works, such a part is only idle.
    const hasNull = textOf(routine.method, span).includes('null');
    if (hasNull && contains(condition, (part) => isNullTestOfValue(routine, part)))
      yield { span, message: NEVER_NULL, severity: 'info' };
    if (index > 0 && node.branches.slice(0, index).some((other) => isSame(routine, other.condition, condition)))
      yield { span, message: 'An earlier branch has the same condition, so this one never runs.' };
    if (!node.otherwise && body.span.end - body.span.start === 1 && textOf(routine.method, body.span) === ';')
      yield { span, message: 'The ";" ends this "if", so what follows runs whatever the condition says. Remove it.' };
  }
  const idle = idleTestIn(choice);
  if (idle) yield { span: node.branches[0]?.condition.span, message: idle, severity: 'info' };
  if (flipIn(choice) && routine.choices.some((previous) => undoes(choice, previous))) {
    yield {
      span: node.branches[0]?.condition.span,
      message: 'The "if" before this has just flipped the flag, so this one flips it back. Make it an "else".',
    };
  }
}

/** `last = Time.time; if (Time.time - last > 5)`: the clock stands still within a frame. */
function justStamped(choice: Choice, condition: Bound): string | undefined {
  const wait = condition.kind === 'binary' && condition.operator.startsWith('>') ? condition.left : undefined;
  if (wait?.kind !== 'binary' || wait.operator !== '-' || !isApi(memberOf(wait.left), 'Time', 'time')) return undefined;
  const stamp = variableOf(wait.right);
  const last = choice.routine.writes.findLast(
    ({ target, order }) => order < choice.order && variableOf(target) === stamp,
  );
  return stamp && last?.value && isApi(memberOf(last.value), 'Time', 'time') && alwaysPrecedes(last, choice)
    ? `${stamp.name} has just been set to Time.time, so no time has passed and this branch never runs. Set it only after the test.`
    : undefined;
}

/** `if (name == "") Store(name);` */
function usedIfEmpty(
  { routine: { method }, node: { branches, otherwise } }: Choice,
  condition: Bound,
): string | undefined {
  const [subject] = childrenOf(condition);
  const text = subject?.type === Types.string && !otherwise && branches.length === 1 ? variableOf(subject) : undefined;
  const step = text && onlyStepOf(branches[0]?.body);
  if (!text || !step || !/==\s*(""|[sS]tring\.Empty)$|^[sS]tring\.IsNullOrEmpty/.test(textOf(method, condition.span)))
    return undefined;
  const given =
    step.kind === 'assign'
      ? [step.value]
      : step.kind === 'call' && step.method.name === 'SetProgramVariable'
        ? step.args
        : [];
  return given.some((value) => variableOf(value) === text)
    ? `This passes ${text.name} on only when it is empty. The test is most likely the wrong way round.`
    : undefined;
}

function onlyStepOf(body: BoundStatement | undefined): Bound | undefined {
  const [step, more] = body?.kind === 'block' ? body.statements : [body];
  return !more && step?.kind === 'expression' ? step.expression : undefined;
}

/** Both sides do the same, or the call that the `if` guards comes again straight after it. */
function idleTestIn({ routine: { method }, node: { branches, otherwise, span } }: Choice): string | undefined {
  const body = branches.length === 1 ? branches[0]?.body : undefined;
  if (!body) return undefined;
  if (otherwise) {
    return textOf(method, otherwise.span) === textOf(method, body.span) && /\w/.test(textOf(method, body.span))
      ? 'Both branches do the same, so the condition makes no difference. One of them was meant to differ.'
      : undefined;
  }
  const step = onlyStepOf(body);
  const call = step?.kind === 'call' && step.args.length > 0 ? textOf(method, step.span) : undefined;
  return call &&
    textOf(method, { start: span.end, end: span.end + call.length + 80 })
      .trimStart()
      .startsWith(call)
    ? 'The same call follows this "if", so it runs whatever the condition says. One of the two is left over.'
    : undefined;
}

/** `if (on) on = false; if (!on) on = true;` */
function undoes(second: Choice, first: Choice): boolean {
  const between = { start: first.span.end, end: second.span.start };
  const isNext = between.start <= between.end && textOf(second.routine.method, between).trim() === '';
  const [a, b] = isNext ? [flipIn(first), flipIn(second)] : [];
  return a !== undefined && b !== undefined && a.flag === b.flag && a.from !== b.from;
}

function flipIn({ node: { branches, otherwise } }: Choice): { flag: Variable; from: boolean } | undefined {
  const [only, another] = branches;
  if (!only || another || otherwise) return undefined;
  const { subject, from } = flagTestIn(only.condition);
  const flag = variableOf(subject);
  const statements = only.body.kind === 'block' ? only.body.statements : [only.body];
  const flips = (statement: BoundStatement): boolean => {
    const step = statement.kind === 'expression' ? statement.expression : undefined;
    if (step?.kind !== 'assign' || variableOf(step.target) !== flag) return false;
    return step.value.kind === 'constant' && step.value.value === !from;
  };
  const leaves = statements.some(({ kind }) => kind === 'return' || kind === 'break' || kind === 'continue');
  return flag && !leaves && statements.some(flips) ? { flag, from } : undefined;
}

function flagTestIn(condition: Bound): { subject: Bound; from: boolean } {
  if (condition.kind === 'unary' && condition.operator === '!') return { subject: condition.operand, from: false };
  if (condition.kind === 'binary' && condition.right.kind === 'constant' && condition.operator === '==')
    return { subject: condition.left, from: condition.right.value === true };
  return { subject: condition, from: true };
}
