import { bytesToHex } from '@noble/hashes/utils.js';
import { roomKeySchema } from '../../shared/protocol/studio.ts';
import { Shelf } from '../platform/storage.ts';

const own = new Shelf<string>('studio');
/** Someone else's room is kept for this tab alone, so that it does not replace one's own. */
const borrowed = new Shelf<string>('studio', 'sessionStorage');

export function newRoomKey(): string {
  const key = bytesToHex(crypto.getRandomValues(new Uint8Array(16)));
  own.put('key', key);
  borrowed.remove('key');
  return key;
}

/** A key that arrives in a private link is taken out of the address bar, which may be on air. */
export function findRoomKey(): string {
  const { data: linked } = roomKeySchema.safeParse(location.hash.slice(1));
  if (!linked) return borrowed.get('key') ?? own.get('key') ?? newRoomKey();
  borrowed.put('key', linked);
  history.replaceState(null, '', location.pathname);
  return linked;
}
