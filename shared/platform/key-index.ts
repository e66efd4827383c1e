const FIRST_CAPACITY = 8;
/** A small index grows in longer strides, since making an array costs more than its memory. */
const SMALL = 512;

/** MurmurHash3's last step, after which every bit depends on every other. */
function scrambled(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

const ONE_NUMBER = new Float64Array(1);
const ITS_HALVES = new Int32Array(ONE_NUMBER.buffer);

/** 64 bits that stand for some texts and numbers. Ten million of them differ but 3 times in a million. */
export class Fingerprint {
  high = 0;
  low = 0;

  reset(high = 0x2545f491, low = 0x1b873593): this {
    this.high = high;
    this.low = low;
    return this;
  }

  text(text: string): this {
    let { high, low } = this;
    for (let at = 0, last = text.length - 1; at <= last; at += 2) {
      const code = text.charCodeAt(at) | (at < last ? text.charCodeAt(at + 1) << 16 : 0);
      high = Math.imul(high ^ code, 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul(low ^ code, 0x85ebca77);
      low ^= low >>> 13;
    }
    this.high = high;
    this.low = low;
    return this.integer(text.length);
  }

  integer(value: number): this {
    this.high = scrambled(this.high ^ value);
    this.low = scrambled((this.low + Math.imul(value, 0x27d4eb2f) + this.high) | 0);
    return this;
  }

  number(value: number): this {
    ONE_NUMBER[0] = value;
    return this.integer(ITS_HALVES[0] ?? 0).integer(ITS_HALVES[1] ?? 0);
  }
}

/** Numbers values from 0 as they come. */
export function numberIn<Value>(numbers: Map<Value, number>, value: Value): number {
  let number = numbers.get(value);
  if (number === undefined) numbers.set(value, (number = numbers.size));
  return number;
}

const homeOf = (high: number, low: number) => scrambled(Math.imul(high, 0x9e3779b1) ^ low);

/** Numbers keys of two 32-bit halves from 0 as they come, in a fifth of the memory of a `Map`. */
export class KeyIndex {
  size = 0;
  private halves = new Int32Array(2 * FIRST_CAPACITY);
  /** A key's number plus 1, and never more than half full. */
  private slots = new Int32Array(2 * FIRST_CAPACITY);

  high(number: number): number {
    return this.halves[2 * number] ?? 0;
  }

  low(number: number): number {
    return this.halves[2 * number + 1] ?? 0;
  }

  numberOf(high: number, low: number): number {
    const slot = this.slotOf(high, low);
    const found = this.slots[slot] ?? 0;
    if (found > 0) return found - 1;
    this.halves[2 * this.size] = high;
    this.halves[2 * this.size + 1] = low;
    this.slots[slot] = ++this.size;
    if (2 * this.size === this.slots.length) this.grow();
    return this.size - 1;
  }

  private slotOf(high: number, low: number): number {
    const { slots } = this;
    const last = slots.length - 1;
    for (let slot = homeOf(high, low) & last; ; slot = (slot + 1) & last) {
      const number = (slots[slot] ?? 0) - 1;
      if (number < 0 || (this.high(number) === high && this.low(number) === low)) return slot;
    }
  }

  private grow(): void {
    const halves = new Int32Array((this.size < SMALL ? 8 : 2) * this.halves.length);
    halves.set(this.halves);
    this.halves = halves;
    const slots = (this.slots = new Int32Array(halves.length));
    const last = slots.length - 1;
    // The keys all differ, so each takes the first free slot without a look at the others.
    for (let number = 0; number < this.size; number++) {
      let slot = homeOf(this.high(number), this.low(number)) & last;
      while (slots[slot] !== 0) slot = (slot + 1) & last;
      slots[slot] = number + 1;
    }
  }
}
