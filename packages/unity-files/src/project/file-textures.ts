import { type AssetRef, WorldwrightError } from '@worldwright/scene';
import { LRUCache } from 'lru-cache';
import { decodeTexture, type TextureImage } from '../assets/index.ts';
import { MAX_PICTURE_BYTES } from '../limits.ts';
import type { SceneLoader } from '../scenes/scene-loader.ts';
import { isTexturePath } from './paths.ts';
import type { ProjectIndex } from './project-index.ts';

const MAX_CACHED_BYTES = 64_000_000;

/** Textures as images for a browser. The most recently used ones are kept. */
export class FileTextures {
  readonly #images = new LRUCache<string, TextureImage>({
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length,
  });

  constructor(
    private readonly index: ProjectIndex,
    private readonly loader: SceneLoader,
  ) {}

  async get(ref: AssetRef, maxSize: number, white?: number): Promise<TextureImage | undefined> {
    const path = this.index.pathOf(ref.$guid);
    const stamp = path && isTexturePath(path) ? this.index.stampOf(path) : undefined;
    if (!path || !stamp) return undefined;
    if (stamp.size > MAX_PICTURE_BYTES) {
      const message = `${path} has ${Math.ceil(stamp.size / 1e6)} MB, and the limit is ${MAX_PICTURE_BYTES / 1e6} MB.`;
      throw new WorldwrightError('TOO_LARGE', message, 'Flatten the image, or scale it down.');
    }
    const importer = this.loader.importerOf(path);
    const key = `${path} ${stamp.key} ${importer?.hash} ${maxSize} ${white}`;
    let image = this.#images.get(key);
    const bytes = image ? undefined : this.index.readBytes(path);
    if (bytes) image = await decodeTexture({ path, bytes, white, importer: importer?.settings ?? {} }, maxSize);
    if (image && stamp.settled) this.#images.set(key, image);
    // A copy, since the caller may hand its buffer to another thread.
    return image && { ...image, bytes: new Uint8Array(image.bytes) };
  }
}
