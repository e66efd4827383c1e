import type { RulingBook } from '../../../shared/ballots/rulings.ts';
import { voteRow, type PublishedBallot, type VoteRow } from '../../../shared/open-data/ballots.ts';
import type { Audit } from '../../open-data/verify/audit.ts';
import type { Bundle } from '../../open-data/verify/chain.ts';
import { ruledAgain } from '../../open-data/verify/recount.ts';
import { bytesOf, type RemoteArena } from '../../open-data/verify/remote.ts';
import { readVotePages } from '../../open-data/verify/votes-file.ts';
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

async function* pagesIn(bundles: Bundle[]): AsyncGenerator<PublishedBallot[], undefined> {
  for (const bundle of bundles) {
    yield* readVotePages(piecesOf(bundle.pathOf('votes.csv')), 'votes.csv');
  }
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

/** The first way in which a served `votes.csv` is not these bundles' ballots under the rulings. */
export async function servedVotesDifference(
  bundles: Bundle[],
  { arena, path, book, closedMeanwhile }: ServedFile,
  { receipts }: Audit,
): Promise<string | undefined> {
  const expected = pagesIn(bundles);
  let ahead: PublishedBallot[] = [];
  async function turnPage() {
    ahead = (await expected.next()).value?.reverse() ?? [];
    return ahead.pop();
  }
  const pages = readVotePages(bytesOf(await arena.get(path)), path);
  try {
    for await (const page of pages) {
      for (const ballot of page) {
        const receipt = receipts.size > 0 && receipts.get(ballot.ballotId);
        if (ballot.reason === 'closed') {
          // Picks made after the close never count, and are in this file alone.
          if (receipt) receipt.ballot ??= ballot;
          continue;
        }
        const bundled = ahead.pop() ?? (await turnPage());
        if (!bundled) {
          const isNew = await closedMeanwhile(ballot.contestId);
          return isNew ? undefined : `${nameOf(ballot)} is in no bundle`;
        }
        const difference = differenceOf(ballot, bundled, book);
        if (difference) return difference;
        if (receipt) receipt.ballot = ballot;
      }
    }
    const left = ahead.pop() ?? (await turnPage());
    return left && `${nameOf(left)} was dropped`;
  } finally {
    await expected.return(undefined);
  }
}
