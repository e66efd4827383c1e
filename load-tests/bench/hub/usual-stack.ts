// What a team would write for an evening: express.static with precompressed files, stock socket.io
// with `io.emit`, and one insert a pick. It does less than Blindpick: it has no limits, security
// headers, weights, signals or fit, and sends everyone the same tick.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import express from 'express';
import pg from 'pg';
import { Server } from 'socket.io';
import { offer } from './rig.ts';

const TICK_MS = 500;
const RATINGS_MS = 1000;
/** While nobody picks, only the number of viewers changes, which can wait. */
const VIEWERS_MS = 5000;

const sha256 = (text) => createHash('sha256').update(text).digest('hex');

function serveFiles({ folder, encodings }) {
  const setHeaders = (response, file) =>
    encodings[file] &&
    response.set({ 'Content-Encoding': encodings[file], Vary: 'Accept-Encoding' });
  return express().use(express.static(folder, { maxAge: '1y', immutable: true, setHeaders }));
}

/** Calls `send` at this interval, whenever `state` has changed. */
function onChange(everyMs, state, send) {
  let sent = state();
  setInterval(() => sent !== (sent = state()) && send(), everyMs);
}

let reveal;

offer({
  /** `show` is what Blindpick sent for the same edition, so that the site's own code runs on both. */
  async listen(databaseUrl, files, show) {
    const pool = new pg.Pool({ connectionString: databaseUrl });
    await pool.query(`create table picks (id text primary key, fight text, voter text, choice text,
      cast_at timestamptz default now(), unique (fight, voter))`);
    const server = createServer(serveFiles(files));
    const io = new Server(server);
    const { snapshot, answer, live } = show;
    const splits = Object.fromEntries(live.edition.fights.map(({ id }) => [id, { a: 0, b: 0 }]));
    let picks = 0;

    io.on('connection', (socket) => {
      socket.emit('snapshot', { ...snapshot, serverTime: Date.now(), viewers: viewers() });
      socket.on('pick', async ({ pickId, fightId, choice, device }, acknowledge) => {
        const { rowCount } = await pool.query(
          'insert into picks (id, fight, voter, choice) values ($1, $2, $3, $4) on conflict do nothing',
          [pickId, fightId, sha256(device ?? socket.handshake.address), choice],
        );
        picks += rowCount;
        splits[fightId][choice] += rowCount;
        const result = { ...answer.result, picks: splits[fightId] };
        acknowledge({ ...answer, fightId, choice, counted: rowCount === 1, result });
      });
    });

    const viewers = () => io.engine.clientsCount;
    const tick = () => {
      const totals = Object.entries(splits).map(([id, { a, b }]) => [id, a + b]);
      io.emit('tick', { viewers: viewers(), totals: Object.fromEntries(totals), splits });
    };
    onChange(VIEWERS_MS, viewers, tick);
    onChange(TICK_MS, () => picks, tick);
    onChange(
      RATINGS_MS,
      () => picks,
      () => io.emit('ratings', snapshot.leaderboard),
    );
    reveal = (revealAt) => {
      snapshot.next.revealAt = new Date(revealAt).toISOString();
      const { id: editionId, key, liveAt } = live.edition;
      setTimeout(() => {
        snapshot.edition = live.edition;
        io.emit('reveal', { editionId, key, liveAt });
      }, revealAt - Date.now());
      return editionId;
    };
    await once(server.listen({ host: '127.0.0.1', port: 0, backlog: 65_535 }), 'listening');
    return `http://127.0.0.1:${server.address().port}`;
  },

  schedule: (revealAt) => reveal(revealAt),
});
