// Which device secret picks each live fight. It is the browser's own, unless a widget has lent its
// secret, so that the reader is one voter there and here.
import { deviceSecret } from '../../ballots/device.ts';
import { Shelf } from '../../platform/storage.ts';

const shelf = new Shelf<string>('fight-device');

/** The first secret that is used for a fight stays, or a second pick would be another voter's. */
export function deviceFor(fightId: string, offered = deviceSecret()): string {
  const kept = shelf.get(fightId);
  if (!kept) shelf.put(fightId, offered);
  return kept ?? offered;
}

export function keepDevicesOf(fightIds: string[]): void {
  for (const [fightId] of shelf.entries()) if (!fightIds.includes(fightId)) shelf.remove(fightId);
}

export const fightsWithDevices = () => shelf.entries().map(([fightId]) => fightId);
