// A sealed fight is a nonce, then AES-256-GCM of its two copies, deflated and padded.
import { gcm } from '@noble/ciphers/aes.js';
import { concatBytes, hexToBytes } from '@noble/ciphers/utils.js';
import { inflateSync, strFromU8, strToU8 } from 'fflate';
import type { BySide } from '../ballots/choices.ts';
import type { Stage } from '../outputs/voxels/stages.ts';

export type Replay = BySide<Stage[]>;

export const NONCE_BYTES = 12;
const LENGTH_BYTES = 4;
const PADDING_STEP = 4096;

function withLength(bytes: Uint8Array, total = LENGTH_BYTES + bytes.length): Uint8Array {
  const framed = new Uint8Array(total);
  new DataView(framed.buffer).setUint32(0, bytes.length);
  framed.set(bytes, LENGTH_BYTES);
  return framed;
}

function splitAtLength(framed: Uint8Array): [Uint8Array, Uint8Array] {
  const end = LENGTH_BYTES + new DataView(framed.buffer, framed.byteOffset).getUint32(0);
  return [framed.subarray(LENGTH_BYTES, end), framed.subarray(end)];
}

/** A 32-bit length, the bytes, and zeros up to a round size. */
export function padded(packed: Uint8Array): Uint8Array {
  return withLength(
    packed,
    PADDING_STEP * Math.ceil((LENGTH_BYTES + packed.length) / PADDING_STEP),
  );
}

/**
 * Throws if the key is wrong or a byte has changed. The fight's id is authenticated too, so one
 * fight's file cannot be passed off as another's.
 */
function unseal(sealed: Uint8Array, fightId: string, key: string): Uint8Array {
  const cipher = gcm(hexToBytes(key), sealed.subarray(0, NONCE_BYTES), strToU8(fightId));
  const [packed] = splitAtLength(cipher.decrypt(sealed.subarray(NONCE_BYTES)));
  return inflateSync(packed);
}

/** A duel's voxel builds are sealed as the JSON `{a, b}`, which is what the API documents. */
export const joinReplay = ({ a, b }: Replay) => strToU8(JSON.stringify({ a, b }));

export function unsealReplay(sealed: Uint8Array, fightId: string, key: string): Replay {
  return JSON.parse(strFromU8(unseal(sealed, fightId, key))) as Replay;
}

/** Every other fight is sealed as the length of A's copy, that copy, and B's. */
export const joinFiles = ({ a, b }: BySide<Uint8Array>) => concatBytes(withLength(a), b);

export function splitFiles(joined: Uint8Array): BySide<Uint8Array> {
  const [a, b] = splitAtLength(joined);
  return { a, b };
}

const JSON_PAIR = { start: '{"a":', middle: ',"b":', end: '}' };

/**
 * The voters' two copies in any sealed fight. A duel of voxels holds them as the JSON `{a, b}`,
 * which cannot be mistaken for joined files: as a length, its first byte would mean 2 GB.
 */
export function unsealPair(sealed: Uint8Array, fightId: string, key: string): BySide<Uint8Array> {
  const plain = unseal(sealed, fightId, key);
  const { start, middle, end } = JSON_PAIR;
  if (plain[0] !== start.charCodeAt(0)) return splitFiles(plain);
  // Cutting spares a phone a second parse. No stage has a key "b", and captions' quotes are escaped.
  const [a = '', b = ''] = strFromU8(plain).slice(start.length, -end.length).split(middle);
  return { a: strToU8(a), b: strToU8(b) };
}
