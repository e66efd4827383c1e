// The one place where a file's bytes become text: UTF-8, UTF-16 with its byte order mark, or Excel's
// Windows-1252. Node's own TextDecoder reads Windows-1252's euro sign and curly quotes wrongly.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { concatBytes } from '@noble/hashes/utils.js';

/** The fault of a file that cannot be decoded, to follow its name. */
export const NOT_TEXT = 'is not UTF-8 text: save it as UTF-8';

/** The most bytes that UTF-8 takes for one letter. */
const LONGEST_LETTER = 4;

/**
 * Windows-1252 has no mark, so it is known by its first accent, which is not valid UTF-8. Four such
 * bytes in a row are a word in another alphabet, which must be refused and not misread.
 */
function isWindows1252(letter: string | undefined, bytes: Uint8Array): boolean {
  const isReplacementItself = bytes[0] === 0xef && bytes[1] === 0xbf;
  const isOtherAlphabet = bytes.filter((byte) => byte > 0x7f).length === LONGEST_LETTER;
  return letter === '\ufffd' && !isReplacementItself && !isOtherAlphabet;
}

/** A `TextDecoder` that settles on an encoding at the first byte beyond ASCII, however late. */
export class FileDecoder {
  private decoder: InstanceType<typeof TextDecoder> | undefined;
  private undecided: Uint8Array = new Uint8Array();

  constructor(private readonly options = { fatal: false }) {}

  decode(piece: Uint8Array, streaming = { stream: false }): string {
    if (this.decoder) return this.decoder.decode(piece, streaming);
    const bytes = this.undecided.length > 0 ? concatBytes(this.undecided, piece) : piece;
    const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes, streaming);
    const isAscii = text.length === bytes.length && !text.includes('\ufffd');
    const at = isAscii ? text.length : text.search(/\P{ASCII}|$/u);
    if (streaming.stream && bytes.length < at + LONGEST_LETTER) {
      this.undecided = bytes.subarray(at);
      return text.slice(0, at);
    }
    const first = bytes.subarray(at, at + LONGEST_LETTER);
    const unmarked = isWindows1252(text[at], first) ? 'windows-1252' : 'utf-8';
    this.decoder = new TextDecoder(getBOMEncoding(bytes) ?? unmarked, this.options);
    return this.decoder.decode(bytes, streaming);
  }
}

export type Pieces = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A damaged letter becomes U+FFFD, so that the reader can pass over a part that it does not use. */
export async function* decodePieces(pieces: Pieces): AsyncGenerator<string> {
  const decoder = new FileDecoder();
  for await (const piece of pieces) yield decoder.decode(piece, { stream: true });
  yield decoder.decode(new Uint8Array());
}

/** Undefined for a file that is damaged, or in another encoding. */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    return new FileDecoder({ fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
