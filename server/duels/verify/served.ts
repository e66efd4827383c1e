// Holds the files that most people download to the bundles and the rulings made since.
import { isDeepStrictEqual } from 'node:util';
import { RulingBook, type Ruling } from '../../../shared/ballots/rulings.ts';
import type { OpenedFight, PublishedFight } from '../../../shared/duels/bundles/duel-files.ts';
import { DUEL_FOLDERS } from '../../../shared/duels/bundles/places.ts';
import type { Audit } from '../../open-data/verify/audit.ts';
import type { Bundle } from '../../open-data/verify/chain.ts';
import { rulingsFileSchema } from '../../open-data/verify/recount.ts';
import type { RemoteArena } from '../../open-data/verify/remote.ts';
import { checkServedInstead } from './fights.ts';
import { servedFightsDifference } from './served-fights.ts';
import { servedVotesDifference, type ServedFile } from './served-votes.ts';

interface Published {
  rulings: Ruling[];
  withoutFile: OpenedFight[];
  /** With their picks under the served rulings. */
  fights: PublishedFight[];
  asBundled: ReadonlySet<Bundle>;
}

const pathOf = (name: string, [first]: Bundle[]) =>
  `${DUEL_FOLDERS[first?.manifest.sample ? 'sample' : 'crowd']}/${name}`;

export async function servedRulings(arena: RemoteArena, bundles: Bundle[]): Promise<Ruling[]> {
  return (await arena.json(pathOf('rulings.json', bundles), rulingsFileSchema)).rulings;
}

function checkRulings(path: string, served: Ruling[], published: Published, audit: Audit) {
  const byNumber = new Map(served.map((ruling) => [ruling.number, ruling]));
  for (const ruling of published.rulings) {
    if (isDeepStrictEqual(byNumber.get(ruling.number), ruling)) continue;
    audit.fault('served', path, `ruling ${ruling.number} is not as its bundle has it`);
  }
}

export async function checkServed(
  bundles: Bundle[],
  { arena, rulings }: { arena: RemoteArena; rulings: Ruling[] },
  published: Published,
  audit: Audit,
): Promise<void> {
  const rulingsPath = pathOf('rulings.json', bundles);
  checkRulings(rulingsPath, rulings, published, audit);
  for (const fight of published.withoutFile) {
    if (rulings.some(({ kind, fightId }) => kind === 'void' && fightId === fight.id)) continue;
    if (await checkServedInstead(arena, fight, audit)) continue;
    audit.fault(
      'served',
      rulingsPath,
      `fight ${fight.id} has no file, but no ruling ever pulled it`,
    );
  }

  const book = new RulingBook(rulings);
  async function closedMeanwhile(editionId: string) {
    const { chains } = await arena.index();
    const chain = chains.find((each) => each.chain === bundles[0]?.manifest.chain);
    return (chain?.bundles.slice(bundles.length) ?? []).some(
      ({ subject }) => subject === editionId,
    );
  }
  async function check(name: string, compare: (file: ServedFile) => Promise<string | undefined>) {
    const path = pathOf(name, bundles);
    const difference = await compare({ arena, path, book, closedMeanwhile });
    if (!difference) return;
    const ruledMeanwhile = (await servedRulings(arena, bundles)).length > rulings.length;
    const advice = ruledMeanwhile ? ' (a ruling was made during this check: run it again)' : '';
    audit.fault('served', path, difference + advice);
  }
  await check('votes.csv', (file) =>
    servedVotesDifference(bundles, published.asBundled, file, audit),
  );
  await check('fights.csv', (file) => servedFightsDifference(published.fights, file));
}
