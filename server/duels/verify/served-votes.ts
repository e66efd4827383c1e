import type { RulingBook } from '../../../shared/ballots/rulings.ts';
import { voteRow, type PublishedBallot, type VoteRow } from '../../../shared/open-data/ballots.ts';
import type { Audit } from '../../open-data/verify/audit.ts';
import type { Bundle } from '../../open-data/verify/chain.ts';
import { ruledAgain } from '../../open-data/verify/recount.ts';
import { bytesOf, type RemoteArena } from '../../open-data/verify/remote.ts';
import { VoteCursor } from '../../open-data/verify/vote-cursor.ts';
import { piecesOf } from '../../platform/file-pieces.ts';

/** A file that follows the record as it stands, and so can be newer than the bundles. */
export interface ServedFile {
  arena: RemoteArena;
  path: string;
  /** With the rulings made since the last bundle. */
  book: RulingBook;
  /** Whether the edition has been published since the bundles were fetched. */
  closedMeanwhile: (editionId: string) => Promise<boolean>;
}

const nameOf = ({ position, contestId }: PublishedBallot) => `ballot ${position} of ${contestId}`;

function differingColumn(found: VoteRow, meant: VoteRow) {
  let column: keyof VoteRow;
  for (column in found) if (found[column] !== meant[column]) return column;
  for (column in meant) if (found[column] === undefined) return column;
  return undefined;
}

function differenceOf(served: PublishedBallot, bundled: PublishedBallot, book: RulingBook) {
  if (served.position !== bundled.position || served.contestId !== bundled.contestId) {
    return `${nameOf(bundled)} was dropped or moved`;
  }
  const [found, meant] = [voteRow(served), voteRow(ruledAgain(bundled, book))];
  const column = differingColumn(found, meant);
  if (!column) return undefined;
  const values = `"${found[column]}", but its bundle and the rulings give "${meant[column] ?? ''}"`;
  return `${nameOf(served)} has ${column} ${values}`;
}

/**
 * The first way in which a served `votes.csv` is not these bundles' ballots under the rulings.
 * `asBundled` has the bundles whose own lines it should repeat, which need not be read again if it does.
 */
export async function servedVotesDifference(
  bundles: Bundle[],
  asBundled: ReadonlySet<Bundle>,
  { arena, path, book, closedMeanwhile }: ServedFile,
  { receipts }: Audit,
): Promise<string | undefined> {
  const served = new VoteCursor(bytesOf(await arena.get(path)), path);
  const receiptOf = ({ ballotId }: PublishedBallot) => receipts.size > 0 && receipts.get(ballotId);
  let ahead: PublishedBallot[] = [];

  async function nextServed(mostLines?: number) {
    for (let page; ahead.length === 0 && (page = await served.read(mostLines));) {
      // Picks made after the close never count, and are in this file alone.
      for (const late of page.filter(({ reason }) => reason === 'closed')) {
        const receipt = receiptOf(late);
        if (receipt) receipt.ballot ??= late;
      }
      ahead = page.filter(({ reason }) => reason !== 'closed').reverse();
    }
    return ahead.pop();
  }

  async function differenceFrom(own: VoteCursor, mayPass: boolean) {
    for (;;) {
      if (mayPass && ahead.length === 0 && (await own.passWith(served))) continue;
      const page = await own.read();
      if (!page) return undefined;
      let left = page.length;
      for (const bundled of page) {
        const ballot = ahead.pop() ?? (await nextServed(left));
        left--;
        if (!ballot) return `${nameOf(bundled)} was dropped`;
        const difference = differenceOf(ballot, bundled, book);
        if (difference) return difference;
        const receipt = receiptOf(ballot);
        if (receipt) receipt.ballot = ballot;
      }
    }
  }

  try {
    for (const bundle of bundles) {
      const own = new VoteCursor(piecesOf(bundle.pathOf('votes.csv')), 'votes.csv');
      const mayPass = asBundled.has(bundle);
      const difference = await differenceFrom(own, mayPass).finally(() => own.close());
      if (difference) return difference;
    }
    const extra = await nextServed();
    if (!extra || (await closedMeanwhile(extra.contestId))) return undefined;
    return `${nameOf(extra)} is in no bundle`;
  } finally {
    await served.close();
  }
}
