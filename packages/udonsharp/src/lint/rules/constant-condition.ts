import type { Bound, BoundOf, BoundStatement } from '../../bind/bound.ts';
import { childrenOf } from '../../bind/children.ts';
import { Types } from '../../symbols/known-types.ts';
import { type Finding, textOf, warnIf } from '../finding.ts';
import { alwaysPrecedes } from '../model/flow.ts';
import type { Choice, Routine } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { contains, isApi, memberOf, type Variable, variableOf, withoutCasts } from '../model/values.ts';

type Fault = Pick<Finding, 'span' | 'message' | 'severity'>;

const NEVER_NULL = 'A struct or a number is never null, so this test always gives the same answer.';

export function* constantCondition(script: Script): Iterable<Finding> {
  for (const routine of script.own) {
    // A method often makes the same slip more than once.
    const faults = routine.choices.flatMap((choice) =>
      [...faultsOf(choice)].map((fault) => ({ ...warnIf(!script.isOptional(choice)), ...fault })),
    );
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
    if (contains(condition, (part) => isNullTestOfValue(routine, part)))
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

function faultIn(routine: Routine, condition: Bound): string | undefined {
  const text = (value: Bound): string => textOf(routine.method, value.span);
  if (condition.kind === 'assign' && condition.value.kind === 'constant')
    return `This assigns ${text(condition.target)}, so the condition is always ${condition.value.value}. Compare with "==".`;
  if (condition.kind === 'binary' && /^([=!<>]=|[<>])$/.test(condition.operator)) {
    // A float differs from itself when it is NaN.
    const mayBeNaN = condition.left.type === Types.float || condition.left.type === Types.double;
    if (isQuaternionAsAngle(condition))
      return `A quaternion's x, y and z lie between -1 and 1 and are no angles, so "${text(condition)}" never changes. Read eulerAngles.`;
    if (
      isApi(memberOf(condition.left), 'GameObject', 'layer') &&
      isApi(memberOf(condition.right), 'LayerMask', 'GetMask')
    )
      return "This compares a layer's number with a mask, which holds one bit for each layer. Use LayerMask.NameToLayer.";
    return !mayBeNaN && isSame(routine, condition.left, condition.right)
      ? `This compares ${text(condition.left)} with itself. One side was meant to be something else.`
      : undefined;
  }
  if (condition.kind !== 'shortCircuit' && condition.kind !== 'unary') return undefined;
  const inner = childrenOf(condition).flatMap((operand) => faultIn(routine, operand) ?? []);
  return inner[0] ?? (condition.kind === 'shortCircuit' ? clashIn(routine, condition) : undefined);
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

/** The binder has worked it out already, so only its text shows it. */
function isNullTestOfValue({ method }: Routine, { kind, span }: Bound): boolean {
  return kind === 'constant' && /^[^"]*[\w)]\s*[=!]=\s*null\b/.test(textOf(method, span));
}

function isQuaternionAsAngle({ left, right }: BoundOf<'binary'>): boolean {
  const part = withoutCasts(left);
  const isPart =
    part.kind === 'property' && part.receiver?.type.name === 'Quaternion' && /^[xyz]$/.test(part.property.name);
  return isPart && right.kind === 'constant' && Math.abs(Number(right.value)) > 1;
}

/** `a != 1 || a != 2`, and `a == 1 && a == 2`. */
function clashIn(routine: Routine, { operator, left, right }: BoundOf<'shortCircuit'>): string | undefined {
  const last = left.kind === 'shortCircuit' && left.operator === operator ? left.right : left;
  if (last.kind !== 'binary' || right.kind !== 'binary' || operator === '??') return undefined;
  const [one, other] = [last.right, right.right];
  const comparison = operator === '||' ? '!=' : '==';
  if (one.kind !== 'constant' || other.kind !== 'constant' || one.value === other.value) return undefined;
  if (last.operator !== comparison || right.operator !== comparison || !isSame(routine, last.left, right.left))
    return undefined;
  const subject = textOf(routine.method, last.left.span);
  return `${subject} cannot equal both values, so this is always ${operator === '||'}. Use "${operator === '||' ? '&&' : '||'}".`;
}

function isSame({ method }: Routine, a: Bound, b: Bound): boolean {
  if (a.kind === 'constant' || a.kind !== b.kind || textOf(method, a.span) !== textOf(method, b.span)) return false;
  const mayVary = (part: Bound): boolean =>
    part.kind === 'update' ||
    part.kind === 'assign' ||
    (part.kind === 'call' && (part.method.origin !== undefined || /Random/.test(part.method.owner.name))) ||
    (part.kind === 'property' && part.property.owner.name === 'Random');
  return !contains(a, mayVary);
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
