import type { Ruling } from '../../shared/ballots/rulings.ts';
import type { Contest } from '../ballots/tables.ts';
import type { Database } from '../platform/database/database.ts';
import { readBallots } from './ballot-reader.ts';
import { jsonFile, type BundleFile } from './bundle-store.ts';
import { votesCsv } from './csv.ts';

/** A closed contest's `votes.csv` and `rulings.json`, as `recountBallots` reads them back. */
export function ballotFiles(database: Database, contest: Contest, rulings: Ruling[]): BundleFile[] {
  const ballots = readBallots(database, contest, { untilClose: true, rulings });
  return [{ name: 'votes.csv', content: votesCsv(ballots) }, jsonFile('rulings.json', { rulings })];
}
