import { openImage } from '../image/decoding.ts';

const addressOf = (format: string, file: Buffer) =>
  `data:image/${format};base64,${file.toString('base64')}`;

const startsWith = (file: Buffer, bytes: string) =>
  file.toString('latin1', 0, bytes.length) === bytes;

/** An icon or a cursor lists its pictures, each with its width and its place. Browsers take the widest. */
function widestIn(icon: Buffer): Buffer {
  const entries = Array.from({ length: icon.readUInt16LE(4) }, (_, at) => 6 + 16 * at);
  const widthAt = (entry: number) => icon.readUInt8(entry) || 256;
  const widest = entries.reduce((one, other) => (widthAt(other) > widthAt(one) ? other : one));
  return icon.subarray(icon.readUInt32LE(widest + 12));
}

/** The address of an embedded picture without its metadata, in which a generator signs it. */
export async function barePicture(file: Buffer): Promise<string> {
  try {
    // A bitmap has no place for a signature, but an icon may hold a PNG, which has.
    if (startsWith(file, 'BM')) return addressOf('bmp', file);
    const isIcon = startsWith(file, '\0\0\x01\0') || startsWith(file, '\0\0\x02\0');
    const picture = isIcon ? widestIn(file) : file;
    if (isIcon && !startsWith(picture, '\x89PNG')) return addressOf('x-icon', file);
    const { open, extension } = await openImage(picture);
    const format = extension === 'jpg' ? 'jpeg' : extension === 'gif' ? 'gif' : 'png';
    const options = format === 'jpeg' ? { quality: 92 } : {};
    return addressOf(
      format,
      await open(format === 'gif')
        .toFormat(format, options)
        .toBuffer(),
    );
  } catch {
    // A browser would not have shown this picture either.
    return 'data:,';
  }
}
