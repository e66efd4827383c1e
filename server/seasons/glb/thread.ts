import { Refusal, type ErrorBody } from '../../../shared/protocol/errors.ts';
import { serveThread } from '../../platform/thread.ts';
import { drawSample } from '../sample/draw.ts';
import { prepareGlb, writeVoterCopy, type PreparedGlb } from './prepare.ts';

const api = {
  /** A refusal is returned, since a thrown one would lose its kind between threads. */
  prepare: (bytes: Uint8Array): Promise<PreparedGlb | ErrorBody> =>
    prepareGlb(bytes).catch((error: unknown) => {
      if (error instanceof Refusal) return error.body;
      throw error;
    }),
  drawSample: (competitor: string, promptId: string) =>
    writeVoterCopy(drawSample(competitor, promptId)),
};

export type GlbApi = typeof api;
serveThread(api);
