import type { Bound, BoundOf } from '../bind/bound.ts';
import { platformMethod, runtimeElementName, runtimeName, Types } from '../symbols/known-types.ts';
import { binaryCode, unaryCode } from './arithmetic.ts';
import { emitCall } from './calls.ts';
import { conversionCode } from './conversions.ts';
import { unknownUse, useOf } from './externs.ts';
import type { FunctionWriter, Operand } from './function-writer.ts';
import { workedOutIn } from './in-place.ts';
import { emitPlace } from './places.ts';

export function emitValue(writer: FunctionWriter, node: Bound): Operand {
  return writer.expression(() => dispatch(writer, node));
}

/** Gives the code of a value that is used at once. */
export function emitCode(writer: FunctionWriter, node: Bound): string {
  const operand = emitValue(writer, node);
  writer.release(operand);
  return operand.code;
}

function dispatch(writer: FunctionWriter, node: Bound): Operand {
  const { program } = writer;
  const { span, type } = node;
  const computeHere = (code: () => string): Operand => {
    writer.site(span);
    return writer.compute(code(), type);
  };
  switch (node.kind) {
    case 'constant':
      return type === Types.decimal
        ? computeHere(() => constantCode(writer, node))
        : writer.literal(constantCode(writer, node), type);
    case 'default':
      return computeHere(() => program.zero(type));
    case 'this':
      return writer.literal('self', type);
    case 'local':
    case 'field':
    case 'element':
    case 'property':
      return emitPlace(writer, node).read();
    case 'call':
      return emitCall(writer, node);
    case 'newArray':
      return emitArray(writer, node);
    case 'typeof':
      return writer.compute(`rt.typeNamed(${program.text(runtimeName(node.operand))})`, type);
    case 'convert': {
      const operand = emitCode(writer, node.operand);
      return computeHere(() => conversionCode(writer, node, operand));
    }
    case 'unary': {
      const operand = emitCode(writer, node.operand);
      return computeHere(() => unaryCode(node, operand));
    }
    case 'binary': {
      const left = emitValue(writer, node.left);
      const right = emitValue(writer, node.right);
      return computeHere(() => binaryCode(writer, node, left.code, right.code));
    }
    case 'shortCircuit':
    case 'conditional':
      return emitBranch(writer, node);
    case 'assign':
    case 'update':
      return emitAssignment(writer, node);
    case 'current':
      return writer.compute(writer.currents.at(-1)?.code ?? 'null', type);
    case 'sequence':
      for (const step of node.steps) writer.statement(() => emitValue(writer, step));
      return emitValue(writer, node.result);
    case 'invalid':
      return computeHere(() => `${program.extern(unknownUse(type.fullName))}(self)`);
  }
}

export function constantCode({ program }: FunctionWriter, { type, value }: BoundOf<'constant'>): string {
  if (typeof value === 'string') {
    const text = program.text(value);
    return type === Types.decimal
      ? `${program.extern(useOf(platformMethod(type, 'Parse', [Types.string])))}(self, ${text})`
      : text;
  }
  const code = `${Object.is(value, -0) ? '-0' : value}${typeof value === 'bigint' ? 'n' : ''}`;
  return code.startsWith('-') ? `(${code})` : code;
}

function emitArray(writer: FunctionWriter, { span, type, size, items }: BoundOf<'newArray'>): Operand {
  const { program } = writer;
  const element = type.element ?? Types.object;
  const length = emitCode(writer, size);
  writer.site(span);
  const array = writer.compute(
    `rt.newArray(self.budget, ${program.text(runtimeElementName(element))}, ${length}, ${program.zero(element)})`,
    type,
  );
  // Filling a large array takes time too, so an endless loop that makes them still stops soon.
  if (items.length === 0) writer.line(`self.budget.steps -= ${length} >> 4;`);
  for (const [at, item] of items.entries()) {
    writer.statement(() => {
      const code = emitCode(writer, item);
      writer.line(`${array.code}.items[${at}] = ${code};`);
    });
  }
  return array;
}

function emitBranch(writer: FunctionWriter, node: BoundOf<'shortCircuit' | 'conditional'>): Operand {
  const result = writer.variable(emitCode(writer, node.kind === 'conditional' ? node.condition : node.left));
  const arm = (opening: string, value: Bound): void => {
    writer.line(`${opening} {`);
    writer.line(`${result} = ${emitCode(writer, value)};`);
    writer.line('}');
  };
  writer.spill();
  if (node.kind === 'conditional') {
    arm(`if (${result})`, node.whenTrue);
    arm('else', node.whenFalse);
  } else
    arm(
      { '&&': `if (${result})`, '||': `if (!${result})`, '??': `if (${result} === null)` }[node.operator],
      node.right,
    );
  return writer.operand(result, node.type);
}

function emitAssignment(writer: FunctionWriter, node: BoundOf<'assign' | 'update'>): Operand {
  const place = emitPlace(writer, node.target);
  const old = node.kind === 'update' ? place.read() : undefined;
  if (old) writer.currents.push(old);
  const value = emitValue(writer, node.kind === 'assign' ? workedOutIn(node.target, node.value) : node.value);
  if (old) writer.currents.pop();
  const result = old && node.kind === 'update' && node.givesOld ? old : value;
  if (result !== old) writer.release(old);
  place.write(value);
  return result;
}
