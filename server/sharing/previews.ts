import { basename } from 'node:path/posix';
import { Mutex } from 'async-mutex';
import { LRUCache } from 'lru-cache';
import { Refusal } from '../../shared/protocol/errors.ts';
import { MINUTE, SECOND } from '../../shared/time.ts';
import type { FightDirectory } from '../editions/fight-directory.ts';
import type { Platform } from '../platform/platform.ts';
import { RateLimit } from '../platform/rate-limit.ts';
import { startThread, type Thread } from '../platform/thread.ts';
import type { Visitor } from '../platform/visitor.ts';
import type { PreviewPainter } from './preview-thread.ts';
import type { SharedFight, SharedFights } from './shared-fights.ts';

const KEPT_BYTES = 32 * 1024 * 1024;
const MAX_WAITING = 12;
const NEW_PER_MINUTE = 20;
const IDLE_MS = MINUTE;

const noPicture = () => new Refusal('unknown-fight', 'There is no such fight, or it is sealed.');

/** Share images. Each is drawn once, one at a time, in a thread that ends when it falls idle. */
export class Previews {
  private readonly drawn = new LRUCache<string, Buffer>({
    maxSize: KEPT_BYTES,
    sizeCalculation: (image) => image.length,
  });
  private readonly waiting = new Map<string, Promise<Buffer>>();
  private readonly limit = new RateLimit('new preview images', NEW_PER_MINUTE);
  private readonly easel = new Mutex();
  private thread: Thread<PreviewPainter> | undefined;
  private idle: NodeJS.Timeout | undefined;

  constructor(
    platform: Platform,
    private readonly fights: SharedFights,
    private readonly replays: FightDirectory,
  ) {
    platform.lifetime.onEnd(() => this.rest());
  }

  async image(fightId: string, visitor: Visitor): Promise<Buffer> {
    const fight = await this.fights.find(fightId);
    if (!fight?.key) throw noPicture();
    const known = () => this.drawn.get(fightId) ?? this.waiting.get(fightId);
    if (!known()) await this.limit.spend(visitor);
    return known() ?? this.queue(fight, fight.key);
  }

  private queue(fight: SharedFight, key: string): Promise<Buffer> {
    if (this.waiting.size >= MAX_WAITING) {
      throw new Refusal('unavailable', 'Too many images are being drawn. Try again.', 5 * SECOND);
    }
    const image = this.easel
      .runExclusive(() => this.draw(fight, key))
      .finally(() => this.waiting.delete(fight.id));
    this.waiting.set(fight.id, image);
    return image;
  }

  private async draw({ id, replay, sample }: SharedFight, key: string): Promise<Buffer> {
    const sealed = await this.replays.sealedReplay(id, basename(replay));
    if (!sealed) throw noPicture();
    this.thread ??= startThread<PreviewPainter>('server/sharing/preview-thread');
    clearTimeout(this.idle);
    this.idle = setTimeout(() => void this.rest(), IDLE_MS).unref();
    const image = Buffer.from(await this.thread.api.paint(sealed, id, key, sample));
    this.drawn.set(id, image);
    return image;
  }

  private rest(): Promise<void> {
    return this.easel.runExclusive(async () => {
      await this.thread?.stop();
      this.thread = undefined;
    });
  }
}
