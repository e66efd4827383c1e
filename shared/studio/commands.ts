import { readReceipt } from '../ballots/receipt.ts';
import type { Schedule } from '../protocol/editions.ts';
import { Refusal } from '../protocol/errors.ts';
import type { Command } from '../protocol/studio.ts';
import { onAir, sceneOf, turnMs, type Direction, type Scene } from './direction.ts';

/**
 * A command holds the overlay on its scene, until `run` hands the card back to the clock.
 * Whether the receipt of an `unblind` is real is for the caller to prove first.
 */
export function obey(
  direction: Direction,
  command: Command,
  schedule: Schedule,
  now: number,
): Direction {
  if (command.action === 'configure') return { ...direction, options: command.options };
  const { edition } = schedule;
  if (!edition) throw new Refusal('conflict', 'No edition is live yet.');

  const scene = onAir(direction, schedule, now);
  const card = edition.fights.map(({ id }) => id);
  const nextSlot = (card.findIndex((id) => id === scene.fightId) + 1) % Math.max(card.length, 1);
  const hold = (held: Scene): Direction => {
    if (held.fightId !== null && !card.includes(held.fightId)) {
      throw new Refusal('unknown-fight', 'That fight is not on the live card.');
    }
    return { ...direction, cue: { editionId: edition.id, held } };
  };

  switch (command.action) {
    case 'run': {
      const runsFrom = now - nextSlot * turnMs(direction.options);
      return { ...direction, cue: { editionId: edition.id, runsFrom } };
    }
    case 'next':
      return hold(sceneOf(card[nextSlot] ?? null, now));
    case 'show':
      return hold(sceneOf(command.fightId, now));
    case 'replay':
      return hold({ ...scene, playedAt: now });
    case 'open-vote':
      if (!direction.options.channel) throw new Refusal('conflict', 'Name a Twitch channel first.');
      if (!scene.fightId) throw new Refusal('conflict', 'Put a fight on air first.');
      return hold({ ...scene, vote: { opensAt: now, closesAt: null } });
    case 'close-vote': {
      if (!scene.vote) throw new Refusal('conflict', 'No chat vote is open.');
      const closesAt = Math.min(scene.vote.closesAt ?? now, now);
      return hold({ ...scene, vote: { ...scene.vote, closesAt } });
    }
    case 'unblind': {
      const fightId = readReceipt(command.receipt)?.fightId ?? '';
      return hold({
        ...(fightId === scene.fightId ? scene : sceneOf(fightId, 0)),
        unblinded: true,
      });
    }
    case 'blind':
      return hold({ ...scene, unblinded: false });
  }
}
