import { Fingerprint, KeyIndex } from './key-index.ts';

/**
 * Numbers texts from 1 as they come, and keeps only 64 bits of each. The seed is new each time,
 * so that no file can be written to make two of its texts pass for one.
 */
export class Numbering {
  private readonly seed = crypto.getRandomValues(new Int32Array(1))[0] ?? 0;
  private readonly fingerprint = new Fingerprint();
  private readonly keys = new KeyIndex();

  numberOf(text: string, within?: string): number {
    const key = this.fingerprint.reset().integer(this.seed);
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
