import type { Choice } from '../../shared/ballots/choices.ts';
import type { PresentReason } from '../../shared/ballots/counting.ts';
import type { FoundBallot } from '../../shared/open-data/protocol.ts';
import type { Kind } from '../../shared/outputs/kinds.ts';
import { Refusal } from '../../shared/platform/errors.ts';
import type { Showing, VoteAnswer } from '../../shared/seasons/protocol.ts';
import { MINUTE } from '../../shared/platform/time.ts';
import { api } from '../platform/api.ts';
import { arena } from '../platform/arena.ts';
import { deviceSecret } from '../ballots/device.ts';
import { Shelf } from '../platform/storage.ts';
import { Store } from '../platform/store.ts';
import { preloadOutput } from '../outputs/output-view.ts';
import { neverCounts } from '../fights/outbox.ts';
import { ownVotes } from './own-votes.ts';

/** A ticket with less life than this is not worth showing. */
const TIME_TO_LOOK_MS = 10 * MINUTE;

interface Kept {
  /** Null once this voter has had all of today's matchups. */
  showing?: Showing | null;
  next?: Showing | null;
  choice?: Choice;
  answer?: VoteAnswer;
}

interface BoothState extends Kept {
  error?: unknown;
  /** The season has closed while the page was open. */
  closed?: boolean;
  /** The arena has just confirmed the answer's verdict, which a ruling can change. */
  isCurrent?: boolean;
}

const shelf = new Shelf<Kept>('season-booth', 'sessionStorage');

const lasting = (showing: Showing | null | undefined) =>
  showing && Date.parse(showing.expiresAt) - arena.now() > TIME_TO_LOOK_MS ? showing : undefined;

/** One voter's way through a season. No matchup comes twice, so a reload must not lose one. */
export class Booth extends Store<BoothState> {
  private advancing: Promise<void> | undefined;
  private preloading: Promise<void> | undefined;

  constructor(private readonly seasonId: string) {
    super({ ...shelf.get(seasonId) });
    ownVotes.subscribe(() => this.followVote(true));
    ownVotes.failure.subscribe(() => this.noteFailure());
    this.followVote(false);
  }

  /** Goes on from wherever a reload or a failure left off. */
  resume(): Promise<void> {
    const { showing, choice, answer } = this.value;
    if (answer) return this.recheck();
    if (choice) return Promise.resolve(this.send(choice));
    return lasting(showing) ? Promise.resolve() : this.advance();
  }

  /** Asks whether the answered vote counts at present. */
  async recheck(): Promise<void> {
    const { answer } = this.value;
    if (!answer || neverCounts(answer)) return;
    const { receipt } = answer;
    const ballot = await api<FoundBallot>('/receipts', { receipt }).catch(() => undefined);
    if (this.value.answer?.receipt !== receipt) return;
    if (!ballot) return this.change({ isCurrent: false });
    const { counted, reason } = ballot;
    this.change({ answer: { ...answer, counted, reason: reason ?? undefined }, isCurrent: true });
  }

  /** Null if the vote counts, and undefined while that is not known. */
  get reason(): PresentReason | null | undefined {
    const { answer, isCurrent } = this.value;
    return answer && (isCurrent || neverCounts(answer)) ? (answer.reason ?? null) : undefined;
  }

  /** Moves on by one matchup, however often it is called meanwhile. */
  advance(): Promise<void> {
    return (this.advancing ??= this.takeNext().finally(() => (this.advancing = undefined)));
  }

  private async takeNext(): Promise<void> {
    this.change({ showing: undefined, choice: undefined, answer: undefined });
    await this.preloading;
    if (this.value.closed) return;
    try {
      const showing = lasting(this.value.next) ?? (await this.ask());
      this.change({ showing, next: undefined });
      this.followVote(false);
    } catch (error) {
      this.value = { ...this.value, error };
    }
  }

  /** Call once the present pair is on screen, so that the next pair's files never delay it. */
  preload(kind: Kind): void {
    if (this.value.next !== undefined || this.value.closed) return;
    this.preloading ??= this.ask()
      .then((next) => {
        this.value = { ...this.value, next };
        this.keep();
        for (const url of Object.values(next?.files ?? {})) preloadOutput(kind, url);
      })
      // The voter will hear of it if asking fails again when the matchup is due.
      .catch(() => undefined)
      .finally(() => (this.preloading = undefined));
  }

  vote(choice: Choice): void {
    if (!this.value.choice) this.send(choice);
  }

  private send(choice: Choice): void {
    const [{ showing }, { seasonId }] = [this.value, this];
    if (!showing) return;
    this.change({ choice });
    const prompt = showing.prompt.text;
    ownVotes.add(showing.ticket, { seasonId, prompt, castAt: arena.now(), choice });
    ownVotes.sendAll();
  }

  /** Shows the vote on the matchup on screen, which a duplicated tab may have cast. */
  private followVote(isCurrent: boolean): void {
    const { showing } = this.value;
    const vote = showing && ownVotes.value.get(showing.ticket);
    if (!vote || this.value.answer) return;
    const { choice, answer } = vote;
    if (answer?.reason === 'closed') this.close();
    this.change({ choice, answer, isCurrent });
  }

  private noteFailure(): void {
    const { ticket, error } = ownVotes.failure.value ?? {};
    if (ticket !== this.value.showing?.ticket || this.value.answer) return;
    if (!error?.body.retry) this.change({ showing: undefined, choice: undefined });
    this.value = { ...this.value, error };
  }

  private async ask(): Promise<Showing | null> {
    const path = `/seasons/${this.seasonId}/showings`;
    try {
      return (await api<{ showing: Showing | null }>(path, { device: deviceSecret() })).showing;
    } catch (error) {
      if (error instanceof Refusal && error.code === 'conflict') this.close();
      throw error;
    }
  }

  /** The matchup fetched ahead goes too: no vote on it could count. */
  private close(): void {
    this.change({ closed: true, next: undefined });
  }

  private change(changes: BoothState): void {
    this.value = { ...this.value, ...changes, error: undefined };
    this.keep();
  }

  private keep(): void {
    const { showing, next, choice, answer } = this.value;
    shelf.put(this.seasonId, { showing, next, choice, answer });
  }
}

const booths = new Map<string, Booth>();

/** A booth outlives the vote page, so a matchup on its way survives a look at the standings. */
export function boothOf(seasonId: string): Booth {
  const booth = booths.get(seasonId) ?? new Booth(seasonId);
  booths.set(seasonId, booth);
  return booth;
}
