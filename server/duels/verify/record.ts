import { bySide } from '../../../shared/ballots/choices.ts';
import { networkOf, vouchedKey } from '../../../shared/ballots/networks.ts';
import { RulingBook, type Ruling } from '../../../shared/ballots/rulings.ts';
import { Scales, type WeighedPick } from '../../../shared/ballots/weights.ts';
import type { PublishedFight } from '../../../shared/duels/bundles/duel-files.ts';
import { Numbering } from '../../../shared/platform/numbering.ts';
import { detached } from '../../../shared/platform/text.ts';
import type { Audit } from '../../open-data/verify/audit.ts';
import type { Bundle } from '../../open-data/verify/chain.ts';
import { recountBallots, ruledAgain } from '../../open-data/verify/recount.ts';

interface WeighedFight {
  fight: PublishedFight;
  /** With every first ballot, before any ruling. */
  scales: Scales;
  ruled: (WeighedPick & { ballotId: string; network: string })[];
}

function countedUnder({ excluded, vouched }: RulingBook, { fight, scales, ruled }: WeighedFight) {
  const taken = ruled.filter((pick) => excluded.has(pick.ballotId) || vouched.has(pick.network));
  const added = taken
    .filter(({ ballotId }) => !excluded.has(ballotId))
    .map(({ side, network, ballotId }) => ({ side, networkKey: vouchedKey(network, ballotId) }));
  const { picks, weights } = scales.splitAfter({ taken, added });
  return { ...fight, picks, weights: weights ?? undefined };
}

/** A chain so far. Of its ballots only those that some ruling covers are kept, to be moved later. */
export class DuelRecord {
  readonly rulings: Ruling[] = [];
  /** With their picks under `rulings`. */
  readonly fights: PublishedFight[] = [];
  /** The sound bundles in which the served rulings change no ballot, and no receipt is for one. */
  readonly asBundled = new Set<Bundle>();
  private readonly book = new RulingBook();
  private readonly servedBook: RulingBook;
  private readonly editions = new Set<string>();
  private readonly weighed: WeighedFight[] = [];
  /** The ballot ids and network keys that any ruling names. */
  private readonly named: Set<string>;

  constructor(
    bundled: Ruling[],
    served: Ruling[],
    private readonly audit: Audit,
  ) {
    this.servedBook = new RulingBook(served);
    this.named = new Set(
      [...bundled, ...served].flatMap(({ networkKey, ballotIds }) => networkKey ?? ballotIds),
    );
  }

  /** After the bundle's rulings. */
  async addBallots(bundle: Bundle, fights: PublishedFight[]): Promise<void> {
    const pairings = new Map(
      fights.map(({ id, promptId, builds }) => [
        id,
        { promptId, competitors: bySide((side) => builds[side].model) },
      ]),
    );
    const weighing = new Map<string, WeighedFight>(
      fights.map((fight) => [fight.id, { fight, scales: new Scales(), ruled: [] }]),
    );
    const keys = new Numbering();
    const { receipts, faults } = this.audit;
    let isAsBundled = true;
    await recountBallots(bundle, pairings, this.audit, (ballot) => {
      const { ballotId, fightId, choice, reason, position } = ballot;
      isAsBundled &&= ruledAgain(ballot, this.servedBook) === ballot;
      if (receipts.size > 0 && receipts.has(ballotId)) isAsBundled = false;
      if (ruledAgain(ballot, this.book).reason !== reason) {
        this.audit.fault(
          'ruling',
          bundle.label,
          `an earlier bundle rules on its ballot ${position}`,
        );
      }
      if (choice !== 'a' && choice !== 'b') {
        this.audit.fault('ballot', bundle.label, `ballot ${position} is "${choice}" in a duel`);
      } else if (reason !== 'repeat' && reason !== 'blocked') {
        const network = networkOf(ballot.networkKey ?? '');
        const pick = network
          ? { side: choice, networkKey: keys.numberOf(network) }
          : { side: choice, browserKey: ballot.browserKey && keys.numberOf(ballot.browserKey) };
        const fight = weighing.get(fightId);
        fight?.scales.add(pick);
        const { named } = this;
        if (named.size === 0 || !(named.has(ballotId) || named.has(network))) return;
        fight?.ruled.push({ ...pick, ballotId: detached(ballotId), network: detached(network) });
      }
    });
    if (isAsBundled && faults.length === 0) this.asBundled.add(bundle);
    const own = [...weighing.values()].map(({ fight, scales, ruled }) => ({
      fight,
      scales: scales.keepingOnly(ruled),
      ruled,
    }));
    this.weighed.push(...own);
    this.fights.push(...own.map((fight) => countedUnder(this.book, fight)));
  }

  addRulings({ label, manifest }: Bundle, rulings: Ruling[]): void {
    this.editions.add(manifest.subject);
    for (const ruling of rulings) {
      const { number, contestId } = ruling;
      const last = this.rulings.findLast((earlier) => earlier.contestId === contestId);
      if (!this.editions.has(contestId)) {
        this.audit.fault('ruling', label, `ruling ${number} is on ${contestId}, which is not here`);
      } else if (last && last.number >= number) {
        this.audit.fault('ruling', label, `ruling ${number} comes after ruling ${last.number}`);
      }
      this.rulings.push(ruling);
      this.book.apply(ruling);
    }
    if (rulings.length === 0) return;
    this.weighed.forEach((fight, at) => {
      if (fight.ruled.length > 0) this.fights[at] = countedUnder(this.book, fight);
    });
  }

  /** A ballot that counted in its own bundle may have been excluded in a later one. */
  ruleOnReceipts(): void {
    for (const receipt of this.audit.receipts.values()) {
      const { ballot } = receipt;
      if (ballot && this.editions.has(ballot.contestId))
        receipt.ballot = ruledAgain(ballot, this.book);
    }
  }

  servedFights(): PublishedFight[] {
    return this.weighed.map((fight) => countedUnder(this.servedBook, fight));
  }
}
