import { type Color, WHITE } from '../maths/color.ts';
import { IDENTITY, type Quaternion } from '../maths/quaternion.ts';
import { type Vector3, vector3, ZERO } from '../maths/vector3.ts';
import { isList, isPackedArray, isProperties, type Properties, type Value } from './value.ts';

export function readText(value: Value | undefined, fallback = ''): string {
  return typeof value === 'string' ? value : fallback;
}

export function readNumber(value: Value | undefined, fallback = 0): number {
  if (typeof value !== 'string' || value === '') return fallback;
  const number = Number(value);
  return Number.isNaN(number) && value !== 'NaN' ? fallback : number;
}

export function readBoolean(value: Value | undefined, fallback = false): boolean {
  return typeof value === 'string' && value !== '' ? value !== '0' : fallback;
}

export function readMap(value: Value | undefined): Properties {
  return isProperties(value) ? value : {};
}

export function readList(value: Value | undefined): readonly Value[] {
  return isList(value) ? value : [];
}

export function readMaps(value: Value | undefined): Properties[] {
  return readList(value).map(readMap);
}

export function readVector3(value: Value | undefined, fallback: Vector3 = ZERO): Vector3 {
  const { x, y, z } = readMap(value);
  return vector3(readNumber(x, fallback.x), readNumber(y, fallback.y), readNumber(z, fallback.z));
}

export function readQuaternion(value: Value | undefined): Quaternion {
  return { ...readVector3(value), w: Math.fround(readNumber(readMap(value).w, IDENTITY.w)) };
}

/** Reads a `Color`, or a `Color32`, which Unity packs into `rgba`, as 0 to 1. */
export function readColor(value: Value | undefined, fallback: Color = WHITE): Color {
  const map = readMap(value);
  if (map.rgba !== undefined) {
    const byte = (shift: number): number => Math.fround(((readNumber(map.rgba) >>> shift) & 255) / 255);
    return { r: byte(0), g: byte(8), b: byte(16), a: byte(24) };
  }
  const channel = (key: keyof Color): number => Math.fround(readNumber(map[key], fallback[key]));
  return { r: channel('r'), g: channel('g'), b: channel('b'), a: channel('a') };
}

/** The element types whose arrays Unity writes as little-endian hex. Enums pack as their underlying type. */
const PACKED_TYPES: ReadonlyMap<string, { bytes: number; signed: boolean }> = new Map([
  ['System.Boolean', { bytes: 1, signed: false }],
  ['System.Byte', { bytes: 1, signed: false }],
  ['System.SByte', { bytes: 1, signed: true }],
  ['System.Char', { bytes: 2, signed: false }],
  ['System.UInt16', { bytes: 2, signed: false }],
  ['System.Int16', { bytes: 2, signed: true }],
  ['System.UInt32', { bytes: 4, signed: false }],
  ['System.Int32', { bytes: 4, signed: true }],
  ['System.UInt64', { bytes: 8, signed: false }],
  ['System.Int64', { bytes: 8, signed: true }],
]);

/** The elements of an array in any of its stored forms: a list, packed hex, or hex with overrides. */
export function readArray(value: Value | undefined, elementType: string): readonly Value[] {
  if (typeof value === 'string') return unpack(value, elementType);
  if (!isPackedArray(value)) return readList(value);
  const base = unpack(value.$packed, elementType);
  return Array.from(
    { length: value.$length ?? base.length },
    (_, index) => value.$overrides[index] ?? base[index] ?? base.at(-1) ?? '0',
  );
}

function unpack(hex: string, elementType: string): string[] {
  const packing = PACKED_TYPES.get(elementType);
  if (!packing || /[^0-9a-f]/i.test(hex)) return [];
  const width = packing.bytes * 2;
  return Array.from({ length: Math.floor(hex.length / width) }, (_, index) => {
    const number = BigInt(`0x${swapBytes(hex.slice(index * width, (index + 1) * width))}`);
    return String(packing.signed ? BigInt.asIntN(packing.bytes * 8, number) : number);
  });
}

function swapBytes(hex: string): string {
  return (hex.match(/../g) ?? []).reverse().join('');
}

/** The hex that Unity writes for these elements, or undefined for a type that it writes as a list. */
export function packArray(elements: readonly Value[], elementType: string): string | undefined {
  const packing = PACKED_TYPES.get(elementType);
  if (!packing) return undefined;
  const toHex = (element: Value): string =>
    BigInt.asUintN(packing.bytes * 8, BigInt(readText(element) || '0'))
      .toString(16)
      .padStart(packing.bytes * 2, '0');
  return elements.map((element) => swapBytes(toHex(element))).join('');
}
