// Seals a fight of any contest and any kind. Browsers open it with shared/fights/seal.ts.
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { deflateRaw } from 'node:zlib';
import { bySide, type BySide } from '../../shared/ballots/choices.ts';
import { commitmentOf, fileDigest } from '../../shared/fights/commitment.ts';
import { joinFiles, NONCE_BYTES, padded } from '../../shared/fights/seal.ts';
import type { OutputFile } from '../outputs/file-store.ts';
import { readBlob } from '../outputs/files.ts';
import { openBlobs } from '../platform/blobs/blobs.ts';
import { contentHash } from '../platform/blobs/store.ts';
import type { Settings } from '../platform/settings.ts';

const LARGEST_IN_DATABASE = 256 * 1024;
const CIPHER = 'aes-256-gcm';
const TAG_BYTES = 16;

/** A sealed file as a fight's row holds it. `sealed` is null if the bytes are in the blob store. */
export interface Sealed {
  sealed: Uint8Array | null;
  sealedHash: string;
}

/** A fight's id, and the key that opens its sealed file. */
interface KeyedFight {
  id: string;
  key: string;
}

/** A fight's two outputs: what its commitment holds of each, and the copies that voters get. */
export interface Contents {
  hashes: BySide<string>;
  copies: Uint8Array;
}

export const replayPath = ({ id, sealedHash }: { id: string; sealedHash: string | null }) =>
  `/replays/${id}/${sealedHash}`;

export const readSealed = async (settings: Settings, { sealed, sealedHash }: Sealed) =>
  sealed ? Buffer.from(sealed) : readBlob(settings, sealedHash);

export async function contentsOf(settings: Settings, files: BySide<OutputFile>): Promise<Contents> {
  const a = await readBlob(settings, files.a.copyHash);
  const b = await readBlob(settings, files.b.copyHash);
  return {
    hashes: bySide((side) => fileDigest(files[side].kind, files[side].hash, files[side].copyHash)),
    copies: joinFiles({ a, b }),
  };
}

async function encrypt(settings: Settings, { id, key }: KeyedFight, plain: Uint8Array) {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, Buffer.from(key, 'hex'), nonce).setAAD(Buffer.from(id));
  const sealed = Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
  return sealed.length > LARGEST_IN_DATABASE
    ? { sealed: null, sealedHash: await openBlobs(settings).put(sealed) }
    : { sealed, sealedHash: await contentHash(sealed) };
}

export async function sealCopies(settings: Settings, fight: KeyedFight, copies: Uint8Array) {
  return encrypt(settings, fight, padded(await promisify(deflateRaw)(copies)));
}

/** Commits to a fight's names and outputs, and seals its copies. Returns the columns of its row. */
export async function commitAndSeal(
  settings: Settings,
  fight: KeyedFight & { nonce: string; builds: BySide<{ model: string }> },
  { hashes, copies }: Contents,
) {
  const builds = bySide((side) => ({ model: fight.builds[side].model, replayHash: hashes[side] }));
  const commitment = commitmentOf({ fightId: fight.id, builds, nonce: fight.nonce });
  return { commitment, ...(await sealCopies(settings, fight, copies)) };
}

/** Seals the same contents under a new key, which moves the file to a new address. */
export async function rekey(settings: Settings, fight: KeyedFight & Sealed, newKey: string) {
  const { id, key } = fight;
  const sealed = await readSealed(settings, fight);
  const cipher = createDecipheriv(CIPHER, Buffer.from(key, 'hex'), sealed.subarray(0, NONCE_BYTES));
  cipher.setAAD(Buffer.from(id)).setAuthTag(sealed.subarray(-TAG_BYTES));
  const plain = cipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES));
  return encrypt(settings, { id, key: newKey }, Buffer.concat([plain, cipher.final()]));
}
