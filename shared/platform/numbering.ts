import { randomBytes, u32 } from '@noble/hashes/utils.js';
import { Fingerprint, KeyIndex } from './key-index.ts';

/**
 * Numbers texts from 1 as they come, and keeps only 64 bits of each. The seed is new each time,
 * so that no file can be written to make two of its texts pass for one.
 */
export class Numbering {
  private readonly seed = Int32Array.from(u32(randomBytes(8)));
  private readonly fingerprint = new Fingerprint();
  private readonly keys = new KeyIndex();

  numberOf(text: string, within?: string): number {
    const key = this.fingerprint.reset(this.seed[0], this.seed[1]);
    if (within) key.text(within);
    const { high, low } = key.text(text);
    return this.keys.numberOf(high, low) + 1;
  }

  /** Says whether the text is new, and remembers it. */
  isNew(text: string, within?: string): boolean {
    const known = this.keys.size;
    return this.numberOf(text, within) > known;
  }
}
