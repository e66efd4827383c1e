import type { PublishedFight } from '../../../shared/duels/bundles/duel-files.ts';
import { unescapeCell } from '../../../shared/ratings/cells.ts';
import { bytesOf } from '../../open-data/verify/remote.ts';
import { csvRows } from '../../open-data/verify/votes-file.ts';
import type { ServedFile } from './served-votes.ts';

const COMPARED = ['prompt_id', 'commitment', 'model_a', 'model_b', 'picks_a', 'picks_b'] as const;

function cellsOf({ promptId, commitment, builds, picks }: PublishedFight) {
  return {
    prompt_id: promptId,
    commitment,
    model_a: builds.a.model,
    model_b: builds.b.model,
    picks_a: String(picks.a),
    picks_b: String(picks.b),
  };
}

/** The first way in which a served `fights.csv` is not these fights, recounted under the rulings. */
export async function servedFightsDifference(
  fights: PublishedFight[],
  { arena, path, book, closedMeanwhile }: ServedFile,
): Promise<string | undefined> {
  const unseen = new Map(fights.map((fight) => [fight.id, fight]));
  const source = bytesOf(await arena.get(path));
  const columns = ['fight_id', 'edition_id', 'status', ...COMPARED] as const;
  for await (const row of csvRows(source, path, columns)) {
    const id = row.fight_id;
    const fight = unseen.get(id);
    if (!fight) {
      if (await closedMeanwhile(row.edition_id)) continue;
      return `fight ${id} is in no bundle, or is listed twice`;
    }
    unseen.delete(id);
    const meant = cellsOf(fight);
    const column = COMPARED.find((name) => unescapeCell(row[name]) !== meant[name]);
    if (column) {
      return `fight ${id} has ${column} "${row[column]}", but the record gives "${meant[column]}"`;
    }
    if ((row.status === 'counted') === book.isVoid(id)) {
      return `fight ${id} has status "${row.status}", which the rulings do not give`;
    }
  }
  const [dropped] = unseen.keys();
  return dropped && `fight ${dropped} was dropped`;
}
