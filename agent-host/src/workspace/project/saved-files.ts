import type { FileEditor } from '@worldwright/unity-files';
import { isUnchanged, type Stamp } from '@worldwright/unity-files/disk';
import { findersOf, linesWith } from '../language/saved-names.ts';
import { readBehaviours, type SavedBehaviours } from './saved-behaviours.ts';

type Files = Pick<FileEditor, 'assets' | 'scriptGuidOf' | 'stampOf'>;

/** The answers that one version of a file has given. Its text is too large to keep. */
interface Notes {
  readonly stamp: Stamp | undefined;
  readonly names: Map<string, boolean>;
  programs?: ReadonlySet<string>;
  behaviours?: SavedBehaviours;
}

/** No string can hold much more. */
const LARGEST_FILE = 500_000_000;
/** Also in an instance's override. */
const ASSET_LINK = 'fileID: 11400000, guid: ';

/** Answers questions about scenes, prefabs and clips. A file is read when it is first asked about, and again once it changes. */
export class SavedFiles {
  readonly #notes = new Map<string, Notes>();

  constructor(readonly files: Files) {}

  behavioursIn(path: string): SavedBehaviours {
    const notes = this.#notesOn(path);
    notes.behaviours ??= readBehaviours(this.#read(path) ?? Buffer.alloc(0));
    return notes.behaviours;
  }

  /** The GUIDs of the program assets, and assets of that kind, that it refers to. Undefined if it cannot be read. */
  programsIn(path: string): ReadonlySet<string> | undefined {
    const notes = this.#notesOn(path);
    const bytes = notes.programs ? undefined : this.#read(path);
    if (bytes)
      notes.programs = new Set(linesWith(bytes, ASSET_LINK).flatMap((line) => /guid: (\w+)/.exec(line)?.[1] ?? []));
    return notes.programs;
  }

  /** Whether it has the name as a whole text. Undefined if it cannot be read. */
  hasName(path: string, name: string): boolean | undefined {
    const { names } = this.#notesOn(path);
    const bytes = names.has(name) ? undefined : this.#read(path);
    if (bytes) {
      const finders = findersOf(name);
      names.set(name, finders.text(finders.excerpt(bytes)) >= 0);
    }
    return names.get(name);
  }

  #notesOn(path: string): Notes {
    const stamp = this.files.stampOf(path);
    const known = this.#notes.get(path);
    const notes = known && isUnchanged(known.stamp, stamp) ? known : { stamp, names: new Map() };
    this.#notes.set(path, notes);
    return notes;
  }

  /** Undefined for a file that is binary, locked, too large or not downloaded. */
  #read(path: string): Buffer | undefined {
    const { assets } = this.files;
    const bytes = (assets.sizeOf(path) ?? 0) > LARGEST_FILE ? undefined : assets.readBytes(path);
    const start = new TextDecoder().decode(bytes?.subarray(0, 8));
    const isText = start.startsWith('%YAML') || /\.meta$/i.test(path);
    return bytes && isText ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength) : undefined;
  }
}
