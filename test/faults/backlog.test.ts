import { expect, it } from 'vitest';
import { smallFight } from '../support/builds.ts';
import { describeWith } from '../support/programs.ts';
import { serverStorage } from '../support/storage.ts';
import { holdCommits, startNamed } from './processes.ts';

const MAX_WAITING = 50_000;
/** Within what one connection may ask at once. */
const PICKS_EACH = 100;
const VIEWERS = MAX_WAITING / PICKS_EACH + 1;

describeWith(['initdb', 'redis-server'], 'a database that takes no commits', () => {
  it('leaves a bounded queue, and picks past it are told to try again', async () => {
    const storage = { ...(await serverStorage()), DATABASE_TIMEOUT_SECONDS: '300' };
    const hub = await startNamed('hub', ['serve', '--no-workers'], storage);
    const [{ id }] = (await hub.goLive([smallFight()])).fights;
    const viewers = await Promise.all(Array.from({ length: VIEWERS }, () => hub.connect()));
    await holdCommits(storage.DATABASE_URL);

    const answers = [];
    for (const { socket } of viewers) {
      for (let sent = 0; sent < PICKS_EACH; sent++) {
        const pick = { fightId: id, choice: 'a', pickId: crypto.randomUUID() };
        socket.emit('pick', pick, (answer) => answers.push(answer));
      }
    }
    await expect.poll(() => answers.length).toBe(PICKS_EACH);
    await expect.poll(() => hub.metric('open_requests')).toBe(MAX_WAITING);
    expect(answers).toMatchObject(
      Array(PICKS_EACH).fill({ error: { code: 'unavailable', retry: true, retryAfterMs: 2000 } }),
    );
    expect((await hub.read('/edition')).fights).toMatchObject([{ id }]);
  });
});
