import { Mutex } from 'async-mutex';
import { Refusal, type ErrorBody } from '../../../shared/protocol/errors.ts';
import { MINUTE, SECOND } from '../../../shared/time.ts';
import { startThread, type Thread } from '../../platform/thread.ts';
import { badGlb } from './limits.ts';
import type { PreparedGlb } from './prepare.ts';
import type { GlbApi } from './thread.ts';

const GIVE_UP_AFTER_MS = 2 * MINUTE;
const IDLE_MS = 30 * SECOND;

/** Works on GLBs one at a time, in a thread that lives only while there is work. */
export class GlbWorkshop {
  private readonly turn = new Mutex();
  private thread: Thread<GlbApi> | undefined;
  private idle: NodeJS.Timeout | undefined;

  async prepare(bytes: Uint8Array): Promise<PreparedGlb> {
    const outcome = await this.run<PreparedGlb | ErrorBody>((api) => api.prepare(bytes));
    if ('code' in outcome) throw new Refusal(outcome.code, outcome.message);
    return outcome;
  }

  drawSample(competitor: string, promptId: string): Promise<Uint8Array> {
    return this.run((api) => api.drawSample(competitor, promptId));
  }

  async stop(): Promise<void> {
    const { thread } = this;
    this.thread = undefined;
    clearTimeout(this.idle);
    await thread?.stop();
  }

  private run<Result>(work: (api: Thread<GlbApi>['api']) => Promise<Result>): Promise<Result> {
    return this.turn.runExclusive(async () => {
      clearTimeout(this.idle);
      this.thread ??= startThread<GlbApi>('server/seasons/glb/thread');
      let deadline: NodeJS.Timeout | undefined;
      const overdue = new Promise<never>((_resolve, reject) => {
        deadline = setTimeout(() => {
          void this.stop();
          reject(badGlb(`took over ${GIVE_UP_AFTER_MS / MINUTE} minutes to read`));
        }, GIVE_UP_AFTER_MS).unref();
      });
      try {
        return await Promise.race([work(this.thread.api), overdue]);
      } finally {
        clearTimeout(deadline);
        this.idle = setTimeout(() => void this.stop(), IDLE_MS).unref();
      }
    });
  }
}
