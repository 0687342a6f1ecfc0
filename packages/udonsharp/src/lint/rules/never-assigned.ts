import type { Bound } from '../../bind/bound.ts';
import { isSerialized } from '../../check/behaviour-facts.ts';
import { isNumeric, Types } from '../../symbols/known-types.ts';
import type { FieldSymbol } from '../../symbols/members.ts';
import { at, type Finding, nameOf, warnIf } from '../finding.ts';
import { isSetInComment } from '../model/mentions.ts';
import { type Call, isGuarded, type Routine, type Site } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { dereferencesIn } from '../model/uses.ts';
import { isClock, reads, variableOf } from '../model/values.ts';

/** The name of a flag that is to say that something has been done. */
const RUNS_ONCE = /init|set_?up|started|loaded|ready|done/i;
const TAKES_A_NAME = /^(Play|CrossFade|Find|SendCustom\w+|Set(Bool|Float|Integer|Trigger))$/;

/** SEM-10, ERR-1. */
export function* neverAssigned(script: Script): Iterable<Finding> {
  const unset = script.fields.filter((field) => field.owner === script.type && staysUnset(script, field));
  if (unset.length === 0) return;
  const starts = script.routines.filter(({ event, method }) => event || method.access === 'public');
  for (const field of unset) {
    const finding = field.type.isValueType
      ? zeroUsed(script, starts, field)
      : (nullUsed(script, starts, field) ?? missingFromName(script, field));
    if (finding && !isWrittenThroughAnother(script, field) && !script.project.quotes(field.name))
      yield { ...warnIf(!field.type.isValueType || !isSetInComment(field)), ...finding };
  }
}

function nullUsed(script: Script, starts: readonly Routine[], field: FieldSymbol): Finding | undefined {
  const isTested = (site: Site): boolean => isGuarded(site, ({ condition }) => reads(condition, field));
  const reached = script.reachedFrom(starts, ({ call }) => !isTested(call));
  const use = [...reached.keys()]
    .flatMap(dereferencesIn)
    .find(({ site, variable }) => variable === field && !isTested(site));
  return (
    use && {
      ...at(use.site),
      rule: 'never-assigned',
      message: `Nothing gives ${nameOf(field)} a value, so it is null, and this halts the behaviour. Set it in Start, or mark it [SerializeField] and set it in the inspector.`,
    }
  );
}

/** A null adds nothing to a text, so `"Base Layer." + state` names no state. */
function missingFromName(script: Script, field: FieldSymbol): Finding | undefined {
  const namesWithIt = ({ method, args: [name] }: Call): boolean =>
    !method.origin && TAKES_A_NAME.test(method.name) && name?.type === Types.string && reads(name, field);
  const reading = field.type === Types.string ? script.readsOf(field) : [];
  const call = reading.flatMap(({ routine }) => routine.calls).find(namesWithIt);
  return (
    call && {
      ...at(call),
      rule: 'never-assigned',
      message: `Nothing gives ${nameOf(field)} a value, so ${call.method.name} gets a name without it. Mark it [SerializeField], and set it in the inspector.`,
    }
  );
}

/** Most such fields are left over from code that has gone. These three uses show that an assignment is missing. */
function zeroUsed(script: Script, starts: readonly Routine[], field: FieldSymbol): Finding | undefined {
  const name = nameOf(field);
  const found = (site: Site, effect: string): Finding => ({
    ...at(site),
    rule: 'never-assigned',
    message: `Nothing gives ${name} a value, so ${effect}. An assignment is missing.`,
  });
  for (const { operations, calls, choices } of script.reachedFrom(starts).keys()) {
    const isFactor = (values: readonly Bound[]): boolean => values.some((value) => variableOf(value) === field);
    const product =
      operations.find(({ node }) => node.operator === '*' && isFactor([node.left, node.right])) ??
      calls.find(({ method, args }) => method.name === 'op_Multiply' && isFactor(args));
    // A part of a formula that was copied may be switched off in this way.
    if (product && isNumeric(field.type)) return { ...found(product, 'this product is always 0'), severity: 'info' };
    const wait = operations.find(({ node }) => node.operator === '-' && isClock(node.left) && isFactor([node.right]));
    if (wait) return found(wait, 'this is the time since the client started');
    // To set up again is often harmless.
    const setUp = choices.find(
      ({
        node: {
          branches: [first],
        },
      }) => first?.condition.kind === 'unary' && variableOf(first.condition.operand) === field && RUNS_ONCE.test(name),
    );
    if (setUp)
      return {
        ...found(
          { ...setUp, span: setUp.node.branches[0]?.condition.span ?? setUp.span },
          'this branch is taken every time',
        ),
        severity: 'info',
      };
  }
  return undefined;
}

/** A field with an attribute may be filled by an editor tool. */
function staysUnset(script: Script, field: FieldSymbol): boolean {
  const isHidden = field.access === 'private' || field.access === 'protected';
  if (!isHidden || field.initialiser || isSerialized(field)) return false;
  const isMarked = field.origin.attributes.some(({ name }) => !/^(Header|Tooltip|Space|HideInInspector)$/.test(name));
  return (
    !isMarked && !script.writesTo(field).some(({ target }) => field.type.isValueType || variableOf(target) === field)
  );
}

function isWrittenThroughAnother({ routines }: Script, field: FieldSymbol): boolean {
  return routines.some(({ writes }) => writes.some(({ target }) => target.kind === 'field' && target.field === field));
}
