// Carries notices between the processes that share a database: through that database, which is
// always there, and sooner through Redis. PostgreSQL's own LISTEN would not pass through PgBouncer.
import { sql } from 'kysely';
import { SECOND } from '../../shared/platform/time.ts';
import type { Changes, Topic } from './changes.ts';
import type { Database } from './database/database.ts';
import { quietly } from './database/writes.ts';
import { newId } from './ids.ts';
import { Loop } from './loop.ts';
import type { Platform } from './platform.ts';
import type { Redis } from './redis.ts';

declare module './database/database.ts' {
  interface Tables {
    /** How often each topic has been posted. */
    notices: { topic: Topic; serial: number };
  }
}

const CHANNEL = 'blindpick:changes';
/** News comes in runs, so for this long after a notice the next is looked for twice as often. */
const LIVELY_MS = 10 * SECOND;

function relayByRedis(changes: Changes, { publisher, subscriber }: Redis): void {
  const self = newId('p');
  void subscriber.subscribe(CHANNEL, (message) => {
    const [sender, topic] = message.split(' ');
    if (sender !== self) changes.announceHere(topic as Topic);
  });
  changes.onAnnounce((topic) => void publisher.publish(CHANNEL, `${self} ${topic}`));
}

/** Posts these topics, and gives every topic's serial as it then stands. */
async function exchange(database: Database, topics: Topic[]): Promise<Map<Topic, number>> {
  const read = sql<{ topic: Topic; serial: number }>`select topic, serial from notices`;
  // In one order, or two processes could wait for each other's rows.
  const postAndRead = sql<{ topic: Topic; serial: number }>`
    with posted as (
      insert into notices select topic, 1 from unnest(${topics}::text[]) as topic order by topic
      on conflict (topic) do update set serial = notices.serial + 1
      returning topic, serial)
    select * from posted union all ${read} where topic <> all(${topics}::text[])`;
  const { rows } = await (topics.length > 0 ? postAndRead : read).execute(database);
  return new Map(rows.map(({ topic, serial }) => [topic, serial]));
}

export async function relayChanges(platform: Platform): Promise<void> {
  const { settings, changes, redis, lifetime } = platform;
  // The embedded database has no other processes.
  if (!settings.DATABASE_URL) return;
  if (redis) relayByRedis(changes, redis);
  const database = quietly(platform.database);
  const unposted = new Set<Topic>();
  let serials = await exchange(database, []);
  let [heardAt, hasSkipped] = [-Infinity, false];

  async function postAndHear(): Promise<void> {
    const topics = [...unposted];
    unposted.clear();
    const earlier = serials;
    serials = await exchange(database, topics).catch((error: unknown) => {
      for (const topic of topics) unposted.add(topic);
      throw error;
    });
    for (const topic of new Set([...earlier.keys(), ...serials.keys()])) {
      const expected = (earlier.get(topic) ?? 0) + Number(topics.includes(topic));
      if (serials.get(topic) === expected) continue;
      heardAt = performance.now();
      changes.announceHere(topic);
    }
  }

  // After the loops have stopped, so that a process's last writes are not left unannounced.
  lifetime.onEnd(() => unposted.size > 0 && exchange(database, [...unposted]));
  const options = { name: 'notices', everyMs: SECOND / 2, restMs: SECOND / 5 };
  const loop = new Loop(platform, options, async () => {
    const isCalm = unposted.size === 0 && performance.now() > heardAt + LIVELY_MS;
    hasSkipped = isCalm && !hasSkipped;
    if (!hasSkipped) await postAndHear();
  });
  changes.onAnnounce((topic) => {
    unposted.add(topic);
    void loop.run();
  });
}
