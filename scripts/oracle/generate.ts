import { Dice } from './dice.ts';
import { EXPRESSIONS, FAMILIES, LITERALS, NARROWER, NUMBERS, STATEMENTS, TYPES, WORDS } from './grammar.ts';
import { numberLiteral } from './literals.ts';

export interface GeneratedProgram {
  /** Of its class and its file. */
  name: string;
  text: string;
}

const STATEMENT_COUNT = 10;
const DEPTH = 3;
const USINGS = 'using System; using UdonSharp; using UnityEngine;';
const HOLE = /(?<![\w"])@(\w+)|\$(\w+)|#([a-zA-Z]+)/g;
const PRINTABLE = FAMILIES.printable ?? [];

/** What all the programs share. `Show` says which overload was chosen, and so what the static type was. */
export const PRELUDE: GeneratedProgram = {
  name: 'Probe',
  text: `${USINGS}
public enum Mode { Back = -2, Off = 0, Low, High = Low << 2 }
public enum Mask : byte { A = 1, B = 2, C = 128, All = A | B | C }
public static class Probe {
  public const int Limit = 2 * 5;
  ${PRINTABLE.map((type) => `public static void Show(${type} v) { Debug.Log("${type} " + v${/float|double/.test(type) ? ' + " " + v.ToString("R")' : ''}); }`).join('\n  ')}
  public static double Tame(double v) => v > -100 && v < 100 ? Math.Abs(v) : 7.5;
  public static T Last<T>(params T[] all) => all[all.Length - 1];
  public static void Swap<T>(ref T a, ref T b) { T held = a; a = b; b = held; }
  public static void Split(long v, out int high, out uint low) { high = (int)(v >> 32); low = (uint)(v & uint.MaxValue); }
  public static void Bump(ref int v, int by) { v += by; }
  public static int Mix(int a, int b = Limit, int c = -1) => a * 31 + b * 7 + c;
  public static int Twice(this int v) => v * 2;
  public static string Many(params int[] all) => "ints " + all.Length;
  public static string Many(params object[] all) => "objects " + all.Length;
  public static string Many(long one) => "long";
  public static string Many() => "none";
  public static string Inside<T>(T v) => Kind(v) + v.ToString();
  static string Kind(object v) => "object ";
  static string Kind(int v) => "int ";
  static string Kind(string v) => "string ";
}`,
};

class Generator {
  #names = 0;
  #holes = 0;

  constructor(
    private readonly dice: Dice,
    /** The hole, counted from 1, that gets an expression of any type. */
    private readonly slip: number,
  ) {}

  program(name: string): string {
    const { dice } = this;
    const locals = TYPES.flatMap((type) => [1, 2].map((at) => `${type} ${type}${at} = ${this.#literal(type, false)};`));
    const statements = Array.from({ length: this.slip > 0 ? 2 : STATEMENT_COUNT }, () => this.#statement(2));
    const shown = (type: string): string => (type === 'Mode' ? '(int)' : type === 'Mask' ? '(byte)' : '');
    const picks = [...PRINTABLE.filter((type) => type !== 'decimal' && dice.oneIn(3)), 'object'];
    const pair = dice.pick(['int', 'long', 'float']);
    return `${USINGS}
public class ${name} : UdonSharpBehaviour {
  int[] numbers = { 3, -1, 4, 1 }; int[][] grid = { new[] { 1, 2 }, new int[2] }; string nothing = null; int count;
  int Count { get => count; set { count = value ^ 1; } }
  ${picks.map((type) => `string Pick(${type} v) => "${type}";`).join(' ')}
  string Pair(${pair} a, ${pair} b) => "near"; string Pair(double a, double b) => "double"; string Pair(object a, object b) => "object";
  ${TYPES.map((type) => `${type} Same(${type} v) { count++; return v; }`).join(' ')}
  [RecursiveMethod] int Sum(int n) { int own = n * n; return n <= 0 ? 0 : Sum(n - 1) + own - Sum(n - 3); }
  public void Start() {
    Debug.Log("${name}");
    ${[locals.join(' '), ...statements].join('\n    ')}
    ${TYPES.map((type) => `Probe.Show(${shown(type)}${type}1); Probe.Show(${shown(type)}${type}2);`).join(' ')}
    foreach (int number in numbers) Probe.Show(number + count + grid[0][1] + grid[1][0]);
  }
}`;
  }

  #statement(nesting: number): string {
    const forms = nesting > 0 ? STATEMENTS : STATEMENTS.filter((form) => !form.includes('@block'));
    const form = this.dice.pick(forms).replaceAll('#i', `i${this.#names++}`);
    // A new array of strings would put null into a variable.
    const type = this.dice.pick(form.includes('new #T') ? NUMBERS : TYPES);
    return this.#fill(form, type, DEPTH, nesting);
  }

  #fill(form: string, own: string, depth: number, nesting = 0): string {
    const text = form.replace(HOLE, (whole, value?: string, variable?: string, word = '') => {
      if (value === 'block') return this.#statement(nesting - 1);
      if (value !== undefined) return this.#expression(this.#typeFor(value, own), depth - 1);
      if (variable !== undefined) return this.#variable(this.#typeFor(variable, own));
      const choices = word === 'T' ? [own] : WORDS[word];
      return choices ? this.dice.pick(choices) : whole;
    });
    const [, target, value = ''] = /^\(?\$T = /.test(form) ? (/(\w+) = (.*)[;)]$/s.exec(text) ?? []) : [];
    // UdonSharp works the right side out in the variable itself, which differs from C# for these. An argument is safe.
    const differs = target && new RegExp(`${target}(\\+\\+|--)|\\?\\?.*${target}`).test(value);
    return differs ? text.replace(value, () => `Same((${own})(${value}))`) : text;
  }

  #typeFor(name: string, own: string): string {
    if (++this.#holes === this.slip) return this.dice.pick(TYPES);
    if (name === 'narrow') return this.dice.pick(NARROWER[own] ?? [own]);
    return name === 'T' ? own : this.dice.pick(FAMILIES[name] ?? [name]);
  }

  #variable(type: string): string {
    return `${type}${1 + this.dice.below(2)}`;
  }

  #expression(type: string, depth: number): string {
    const { dice } = this;
    if (depth < 0 || dice.oneIn(5)) return dice.oneIn(4) ? `(${this.#literal(type, true)})` : this.#variable(type);
    const text = this.#fill(dice.pick(EXPRESSIONS.get(type) ?? []), type, depth);
    return text.startsWith('(') || text.startsWith('new') ? `(${text})` : text;
  }

  #literal(type: string, isSmall: boolean): string {
    return numberLiteral(this.dice, type, isSmall) ?? this.dice.pick(LITERALS[type] ?? []);
  }
}

/** With `hasSlip`, one expression is of a type picked at random, so that about half the programs are not valid C#. */
export function generateProgram(seed: number, hasSlip: boolean): GeneratedProgram {
  const dice = new Dice(seed);
  const name = `Program${seed}`;
  return { name, text: new Generator(dice, hasSlip ? 1 + dice.below(12) : 0).program(name) };
}
