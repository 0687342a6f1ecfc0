/* Where Unity's text files hold the name of a script's member. Each finder gives an offset, or -1. */

const PACKED = /(?:(serializedPublicVariablesBytesString)|SerializedBytes): (\S{8,})/g;

export interface NameFinders {
  /** A value that a component keeps under the name. */
  value(text: string): number;
  /** An instance of a prefab overrides a field without naming its script. */
  override(text: string): number;
  /** The name as a whole text: a button's or an animation event's argument, a graph's constant, a string field. */
  text(text: string): number;
  /** The lines in which a finder may find it. To decode a whole scene takes longer than to search it. */
  excerpt(bytes: Buffer): string;
}

export function findersOf(name: string): NameFinders {
  const spellings = [...new Set([name, escaped(name)])];
  const spelt = `(?:${spellings.join('|').replaceAll('\\', '\\\\')})`;
  const finder = (pattern: string): ((text: string) => number) => {
    const expression = new RegExp(pattern, 'mu');
    return (text) => (spellings.some((spelling) => text.includes(spelling)) ? text.search(expression) : -1);
  };
  const value = finder(`^[ -]*(?:Name: )?"?<?${spelt}(?:>k__BackingField)?"?(?::|$)`);
  const whole = finder(`(?:(?<!m_Name|propertyPath|attribute| Name): |- |\\|)["']?${spelt}["']?$`);
  return {
    value: (text) => Math.max(value(text), findPacked(text, name)),
    override: finder(`propertyPath: "?<?${spelt}(?![\\p{L}\\p{N}_])`),
    text: (text) => Math.max(whole(text), findPacked(text, name)),
    excerpt: (bytes) => [...spellings, 'Bytes'].flatMap((word) => linesWith(bytes, word)).join('\n'),
  };
}

export function linesWith(bytes: Buffer, word: string): string[] {
  const lines: string[] = [];
  for (let at = bytes.indexOf(word); at >= 0; ) {
    const next = bytes.indexOf('\n', at);
    const end = next < 0 ? bytes.length : next;
    lines.push(bytes.toString('utf8', bytes.lastIndexOf('\n', at) + 1, end));
    at = bytes.indexOf(word, end);
  }
  return lines;
}

/** As Unity writes letters outside ASCII. */
function escaped(name: string): string {
  return name.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`);
}

/** Odin's binary form has a string as its length, then UTF-16. */
function findPacked(text: string, name: string): number {
  const wanted = Buffer.concat([Buffer.alloc(4), Buffer.from(name, 'utf16le')]);
  wanted.writeInt32LE(name.length);
  for (const { 1: isBase64, 2: data = '', index } of text.matchAll(PACKED)) {
    if (Buffer.from(data, isBase64 ? 'base64' : 'hex').includes(wanted)) return index;
  }
  return -1;
}
