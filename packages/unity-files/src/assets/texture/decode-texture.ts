import { maxSizeOn, type Properties, readNumber, WorldwrightError } from '@worldwright/scene';
import type { Sharp } from 'sharp';
import { asBuffer } from '../../bytes.ts';
import { LONGEST_SIDE } from '../../limits.ts';
import { extensionOf } from '../../project/paths.ts';
import { asDamage, refuseLfsPointer, unsupportedFormat } from '../refusals.ts';
import { PIXEL_FORMATS } from './pixel-formats.ts';

export interface TextureSource {
  readonly path: string;
  readonly bytes: Uint8Array;
  /** The meta's `TextureImporter` map. */
  readonly importer: Properties;
  /** The light that white stands for in the picture of an HDR file. Above 1, brighter light is kept. */
  readonly white?: number;
}

export interface TextureImage {
  readonly bytes: Uint8Array;
  readonly contentType: string;
  readonly width: number;
  readonly height: number;
}

const AlphaUsage = { none: 0, input: 1, fromGrey: 2 } as const;
const SHARP_FORMATS: ReadonlySet<string> = new Set(['png', 'jpg', 'jpeg', 'gif', 'tif', 'tiff']);

/** A picture that a browser can show, with no side longer than `maxSize` or the importer's own limit. */
export async function decodeTexture(source: TextureSource, maxSize: number): Promise<TextureImage> {
  refuseLfsPointer(source.path, source.bytes);
  try {
    const image = await open(source);
    return await encode(
      image,
      Math.min(maxSize, maxSizeOn(source.importer, 'Standalone')),
      readNumber(source.importer.alphaUsage, AlphaUsage.input),
    );
  } catch (error) {
    throw asDamage(source.path, error);
  }
}

function refuseHuge(path: string, pixels: number): void {
  if (pixels <= LONGEST_SIDE ** 2) return;
  throw new WorldwrightError(
    'TOO_LARGE',
    `${path} has ${pixels} pixels, and the limit is ${LONGEST_SIDE} x ${LONGEST_SIDE}.`,
    'Scale the image down.',
  );
}

async function open({ path, bytes, white = 1 }: TextureSource): Promise<Sharp> {
  const extension = extensionOf(path).slice(1);
  const format = PIXEL_FORMATS.get(extension);
  if (!format && !SHARP_FORMATS.has(extension)) {
    throw unsupportedFormat(path, `a .${extension} texture`, 'Save it as PNG.');
  }
  const { default: sharp } = await import('sharp');
  if (format) {
    const size = format.readSize(asBuffer(bytes));
    refuseHuge(path, size.width * size.height);
    if (size.width * size.height > bytes.length * format.mostPixelsInAByte) throw new Error('it is cut short');
    const { data, width, height } = await format.decode(asBuffer(bytes), white);
    return sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false });
  }
  // Unity ignores colour profiles too.
  const image = sharp(bytes, { ignoreIcc: true, failOn: 'error', limitInputPixels: false });
  const { width, height } = await image.metadata();
  refuseHuge(path, width * height);
  return image;
}

/**
 * Colour and alpha are scaled apart. Together, the colour under clear pixels would be lost, and
 * opaque materials show that colour.
 */
async function encode(image: Sharp, size: number, alphaUsage: number): Promise<TextureImage> {
  const { default: sharp } = await import('sharp');
  const shrink = (input: Sharp): Sharp => input.resize(size, size, { fit: 'inside', withoutEnlargement: true });
  const reopen = async (input: Sharp): Promise<Sharp> => {
    const { data, info } = await input.raw().toBuffer({ resolveWithObject: true });
    return sharp(data, {
      raw: { width: info.width, height: info.height, channels: info.channels },
      limitInputPixels: false,
    });
  };
  const { hasAlpha } = await image.metadata();
  let result = shrink(hasAlpha ? await reopen(image.clone().removeAlpha()) : image.clone());
  if (alphaUsage === AlphaUsage.fromGrey || (alphaUsage === AlphaUsage.input && hasAlpha)) {
    const alpha = alphaUsage === AlphaUsage.input ? await reopen(image.extractChannel('alpha')) : result.clone();
    const { data, info } = await shrink(alpha).greyscale().raw().toBuffer({ resolveWithObject: true });
    result = (await reopen(result)).joinChannel(data, { raw: { width: info.width, height: info.height, channels: 1 } });
  }
  const { data, info } = await result.png({ compressionLevel: 1 }).toBuffer({ resolveWithObject: true });
  return { bytes: data, contentType: 'image/png', width: info.width, height: info.height };
}
