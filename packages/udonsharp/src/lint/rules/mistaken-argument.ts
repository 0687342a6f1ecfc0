import { initialiserOf } from '../../bind/bodies.ts';
import type { Bound } from '../../bind/bound.ts';
import { childrenOf } from '../../bind/children.ts';
import { isSerialized } from '../../check/behaviour-facts.ts';
import { rangeOf } from '../../symbols/known-types.ts';
import { at, type Finding, textOf, warnIf } from '../finding.ts';
import { type Call, maskOf } from '../model/routine.ts';
import type { Script } from '../model/script.ts';
import { isApi, memberOf, withoutCasts } from '../model/values.ts';

/** No light is this many times as bright as white. */
const BEYOND_HDR = 32;
/** VRChat's layers and the free ones. As masks, these numbers make no sense, unlike 16 or 17. */
const USUAL_LAYERS = [9, 10, 11, 12, 13, 14, 22, 23, 24, 25, 26, 27, 28, 29, 30];

interface Check {
  /** The methods that it is for, by name. */
  readonly methods: RegExp;
  faultOf(call: Call): string | undefined;
  /** The world may well work all the same, which makes it an info. */
  isSlight?(call: Call): boolean;
}

const always = (): boolean => true;
const QUERIES = /[cC]ast|^(Overlap|Check)/;

const CHECKS: readonly Check[] = [
  { methods: QUERIES, faultOf: maskAsDistance },
  { methods: QUERIES, faultOf: layerAsMask },
  { methods: QUERIES, faultOf: numberAsMask, isSlight: always },
  { methods: /^(Euler|set_eulerAngles)$/, faultOf: quaternionAsAngles, isSlight: always },
  { methods: /^\.ctor$/, faultOf: bytesAsColor, isSlight: isForDebugLine },
  { methods: /^Ceil/, faultOf: roundedTooLate, isSlight: isRowOfGrid },
  { methods: /^Round/, faultOf: roundedTooLate, isSlight: always },
  { methods: /^Destroy$/, faultOf: transformDestroyed, isSlight: ({ routine }) => routine.event === 'OnDestroy' },
  { methods: /^(set_fillAmount|Lerp|Slerp|Clamp01)$/, faultOf: quotientAsFraction, isSlight: isRowOfGrid },
  { methods: /^Translate$/, faultOf: worldAxisAsLocal },
  { methods: /^Rotate$/, faultOf: worldAxisAsLocal, isSlight: always },
  { methods: /^(Min|Max)$/, faultOf: oneValueToCompare, isSlight: always },
  { methods: /^(SetActive|SetBool|set_enabled)$/, faultOf: objectAsSwitch, isSlight: always },
];

/** The platform has only so many names. */
const checksByName = new Map<string, readonly Check[]>();

function checksFor(name: string): readonly Check[] {
  const checks = checksByName.get(name) ?? CHECKS.filter(({ methods }) => methods.test(name));
  checksByName.set(name, checks);
  return checks;
}

export function* mistakenArgument({ own }: Script): Iterable<Finding> {
  const said = new Set<string>();
  for (const { calls, method } of own) {
    for (const call of calls) {
      if (call.args.length === 0 || call.method.origin) continue;
      for (const { faultOf, isSlight } of checksFor(call.method.name)) {
        const message = faultOf(call);
        if (!message || said.has(method.name + message)) continue;
        said.add(method.name + message);
        yield { ...at(call), ...warnIf(!isSlight?.(call)), rule: 'mistaken-argument', message };
      }
    }
  }
}

function isForDebugLine({ routine, span }: Call): boolean {
  const draws = ({ method }: Call): boolean => method.owner.name === 'Debug' && method.name.startsWith('Draw');
  return routine.calls.some((call) => draws(call) && call.args.some((arg) => arg.span === span));
}

/** The method also takes the remainder of the same division, so the whole quotient is meant. */
function isRowOfGrid({ routine, args: [value] }: Call): boolean {
  const division = value && withoutCasts(value);
  if (division?.kind !== 'binary' || division.operator !== '/') return false;
  const same = (a: Bound, b: Bound): boolean => textOf(routine.method, a.span) === textOf(routine.method, b.span);
  return routine.operations.some(
    ({ node }) => node.operator === '%' && same(node.left, division.left) && same(node.right, division.right),
  );
}

function maskAsDistance({ method, args }: Call): string | undefined {
  if (method.owner.name !== 'Physics') return undefined;
  const given = args[method.parameters.findIndex(({ name }) => name === 'maxDistance')];
  const value = given && withoutCasts(given);
  const source = value?.kind === 'property' ? value.receiver : value?.kind === 'call' ? value.args[0] : undefined;
  return source?.type.name === 'LayerMask'
    ? `This form of ${method.name} takes the layer mask as its distance, and hits every layer. Put a distance before the mask.`
    : undefined;
}

function layerAsMask(call: Call): string | undefined {
  const mask = maskOf(call);
  const source = mask && memberOf(mask);
  return isApi(source, 'LayerMask', 'NameToLayer') || isApi(source, 'GameObject', 'layer')
    ? `This is a layer's number, and ${call.method.name} takes a mask, so it looks at other layers. Pass 1 << layer.`
    : undefined;
}

function numberAsMask(call: Call): string | undefined {
  const mask = maskOf(call);
  const layer = mask && fixedNumberIn(mask);
  return layer !== undefined && USUAL_LAYERS.includes(layer)
    ? `${call.method.name} takes a mask, in which ${layer} stands for several of the first layers. Layer ${layer} is 1 << ${layer}.`
    : undefined;
}

/** A number as it is written, or as a private mask is initialised with it. */
function fixedNumberIn(mask: Bound): number | undefined {
  const [inner] = childrenOf(mask);
  if (inner && /^(op_Implicit|value)$/.test(memberOf(mask)?.name ?? '')) return fixedNumberIn(inner);
  const first =
    mask.kind === 'field' && !isSerialized(mask.field) && mask.type.name === 'LayerMask'
      ? initialiserOf(mask.field)?.value
      : undefined;
  return first ? fixedNumberIn(first) : mask.kind === 'constant' ? Number(mask.value) : undefined;
}

function transformDestroyed({ args: [value] }: Call): string | undefined {
  return value && /^(Rect)?Transform$/.test(withoutCasts(value).type.name)
    ? 'Unity does not destroy a Transform by itself: it logs an error, and the object stays. Pass its gameObject.'
    : undefined;
}

function quotientAsFraction({ args }: Call): string | undefined {
  const value = args.at(-1);
  return value && isWholeQuotient(value)
    ? 'Dividing two whole numbers drops the fraction, so this is 0 until it reaches 1. Cast one of them to float.'
    : undefined;
}

/** `t.Rotate(t.up, angle)` turns the axis by the object's rotation a second time. */
function worldAxisAsLocal({ method, receiver, args, routine }: Call): string | undefined {
  if (!receiver || method.owner.name !== 'Transform') return undefined;
  const text = (value: Bound): string => textOf(routine.method, value.span).replace(/^(this\.)?(gameObject\.)?/, '');
  const isOwnAxis = (value: Bound): boolean =>
    value.kind === 'call' && /^op_(Multiply|UnaryNegation)$/.test(value.method.name)
      ? value.args.every(({ type }) => type.name !== 'Quaternion') && value.args.some(isOwnAxis)
      : value.kind === 'property' &&
        /^(up|right|forward)$/.test(value.property.name) &&
        value.receiver !== undefined &&
        text(value.receiver) === text(receiver);
  const [axis] = args;
  const space = args.find(({ type }) => /^(Space|Transform)$/.test(type.name));
  return axis && isOwnAxis(axis) && (!space || text(space).endsWith('Self'))
    ? `${method.name} takes a local direction, and this one is in world space, so it goes wrong once the object is turned. Add Space.World.`
    : undefined;
}

function oneValueToCompare({ method, args: [values, second] }: Call): string | undefined {
  const [only, another] = method.owner.name === 'Mathf' && !second && values?.kind === 'newArray' ? values.items : [];
  return !another && only?.kind === 'binary' && /^[+-]$/.test(only.operator)
    ? `${method.name} has only one value to choose from, and gives it back. The "${only.operator}" was most likely meant to be a ",".`
    : undefined;
}

function objectAsSwitch({ args, routine }: Call): string | undefined {
  const value = args.at(-1);
  const [object] = value?.kind === 'call' && value.method.name === 'op_Implicit' ? value.args : [];
  const field = object && withoutCasts(object);
  // A reference that the script looks up may well stand for "found".
  return field?.kind === 'field' &&
    isSerialized(field.field) &&
    !routine.writes.some(({ target }) => memberOf(target) === field.field)
    ? `${field.field.name} is an object, so this only asks whether it is set in the inspector. Pass a bool.`
    : undefined;
}

function isWholeQuotient(value: Bound): boolean {
  const inner = withoutCasts(value);
  return inner.kind === 'binary' && inner.operator === '/' && rangeOf(inner.type) !== undefined;
}

function quaternionAsAngles({ method, args }: Call): string | undefined {
  if (!isApi(method, 'Quaternion', 'Euler') && !isApi(method, 'Transform', 'set_eulerAngles')) return undefined;
  const isComponent = (value: Bound): boolean =>
    value.kind === 'property' && value.receiver?.type.name === 'Quaternion' && /^[xyz]$/.test(value.property.name);
  const angles = args.flatMap((arg) => (arg.kind === 'call' && arg.method.name === '.ctor' ? arg.args : [arg]));
  return angles.some(isComponent)
    ? "A quaternion's x, y and z lie between -1 and 1 and are no angles, so that axis is turned to about 0. Read eulerAngles instead."
    : undefined;
}

/** With only 0 and 255, a screen shows the colour that was meant. */
function bytesAsColor({ method, args }: Call): string | undefined {
  if (!isApi(method, 'Color', '.ctor')) return undefined;
  const isByte = (arg: Bound): boolean =>
    arg.kind === 'constant' && Number(arg.value) >= BEYOND_HDR && Number(arg.value) < 255;
  return args.some(isByte)
    ? "A Color's parts run from 0 to 1, so each of these counts as full. Use Color32, or divide by 255f."
    : undefined;
}

function roundedTooLate({ method, args: [value] }: Call): string | undefined {
  if (!/^Mathf?$/.test(method.owner.name) || !value) return undefined;
  return isWholeQuotient(value)
    ? `Dividing two whole numbers drops the fraction before ${method.name} sees it. Cast one of them to float.`
    : undefined;
}
