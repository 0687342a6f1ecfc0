import type { Bound } from '../../bind/bound.ts';
import { at, type Finding, nameOf, textOf } from '../finding.ts';
import { type Call, isGuarded, type Routine } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { isApi, memberOf, type Variable, variableOf } from '../model/values.ts';

const NARROWER = /^(S?Byte|U?Short|U?Int|U?Long|Float|U?Int\d+|Single)$/;
const CONTAINER = /^Data(Token|List|Dictionary)$/;

/** VRCJson reads every number as a Double, and a token gives no narrower type. One finding for a method. */
export function* jsonNumber(script: Script): Iterable<Finding> {
  const parses = ({ method }: Call): boolean => isApi(method, 'VRCJson', 'TryDeserializeFromJson');
  const parsed = script.routines.flatMap(({ calls }) => calls.filter(parses));
  if (parsed.length === 0) return;
  const holders = holdersOf(script, parsed);
  for (const routine of script.own) {
    const use = routine.calls.find((call) => {
      const token = narrowedBy(call);
      return token && holders.has(rootOf(token)) && !isTypeKnown(call, token);
    });
    if (!use) continue;
    const wanted = use.method.name.startsWith('op_') ? 'this cast' : nameOf(use.method);
    yield {
      ...at(use),
      rule: 'json-number',
      message: `A number that comes from JSON is always a Double, so ${wanted} halts the behaviour. Read Number, and cast that.`,
    };
  }
}

function narrowedBy({ method, receiver, args }: Call): Bound | undefined {
  if (method.owner.name !== 'DataToken') return undefined;
  if (method.name === 'op_Explicit') return NARROWER.test(method.type.name) ? args[0] : undefined;
  return method.name.startsWith('get_') && NARROWER.test(nameOf(method)) ? receiver : undefined;
}

/** The variable that `data["a"].DataList[0]` starts from. */
function rootOf(value: Bound): Variable | undefined {
  const member = memberOf(value);
  if (!member || value.kind === 'field') return variableOf(value);
  const isStep = CONTAINER.test(member.owner.name) && (value.kind === 'property' || value.kind === 'call');
  const inner = isStep ? (value.receiver ?? value.args[0]) : undefined;
  return inner && rootOf(inner);
}

/** The variables that are given what was parsed, or a part of it, and into which the script puts nothing of its own. */
function holdersOf({ routines }: Script, parsed: readonly Call[]): Set<Variable | undefined> {
  const holders = new Set<Variable | undefined>(parsed.flatMap(({ args }) => (args[1] && variableOf(args[1])) ?? []));
  const steps = routines.flatMap(stepsIn);
  for (const holder of holders) for (const { from, to } of steps) if (from === holder && to) holders.add(to);
  const adds = ({ method, receiver }: Call): boolean =>
    /^(set_Item|SetValue|Add|Insert)$/.test(method.name) && receiver !== undefined && holders.has(rootOf(receiver));
  if (routines.some(({ calls }) => calls.some(adds))) return new Set();
  // A token is often used again for other data.
  for (const { from, to } of steps) if (!holders.has(from) && to?.type.name === 'DataToken') holders.delete(to);
  return holders;
}

function stepsIn({ writes, calls }: Routine): { from: Variable | undefined; to: Variable | undefined }[] {
  return [
    ...writes.flatMap(({ target, value }) =>
      value && CONTAINER.test(target.type.name) ? { from: rootOf(value), to: variableOf(target) } : [],
    ),
    ...calls.flatMap(({ method, receiver, args: [, ...rest] }) => {
      const result = method.name === 'TryGetValue' ? rest.at(-1) : undefined;
      // The form that is given a type vouches for it.
      return result && receiver
        ? { from: rest.length === 1 ? rootOf(receiver) : undefined, to: variableOf(result) }
        : [];
    }),
  ];
}

/** A test of the token's type keeps a Double out. */
function isTypeKnown(use: Call, token: Bound): boolean {
  const test = `${textOf(use.routine.method, token.span)}.TokenType`;
  return isGuarded(use, ({ condition }) => textOf(use.routine.method, condition.span).includes(test));
}
