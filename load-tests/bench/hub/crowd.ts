// A process of viewers, each at its own address unless told otherwise. Every figure is taken here, as they see it.
import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { chanceOfSending, MOST_TAPS } from '../../../shared/audience/reactions.ts';
import { cpuMeter, now, percentile } from './meters.ts';
import { offer } from './rig.ts';
import { clientFrame, startsWith, Viewer } from './viewer.ts';

const CONNECTING_AT_ONCE = 200;
const DEADLINE_MS = 120_000;
// Coprime with every usual size, so that picks do not arrive in the order that ticks leave.
const STRIDE = 7919;

const viewers = [];
const listeners = new Set();
let port;

function onMessage(viewer, bytes) {
  for (const listener of listeners) listener(viewer, bytes);
}

/** Resolves once `counts` has been true of so many messages. */
function hear(count, counts) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`${count} messages never came.`)), DEADLINE_MS);
    listeners.add(function listener(viewer, bytes) {
      if (!counts(viewer, bytes) || --count > 0) return;
      listeners.delete(listener);
      clearTimeout(timer);
      resolve();
    });
  });
}

const viewerFor = (pickNumber) => viewers[(pickNumber * STRIDE) % viewers.length];

/** Each viewer in turn picks the first fight, then each the second. No rate means all at once. */
async function pick({ fightIds, count, perSecond = Infinity, choice }) {
  const frames = Array.from({ length: count }, (_, id) => {
    const { device, code, round } = viewerFor(id);
    const request = {
      code,
      fightId: code ? round() : fightIds[Math.floor(id / viewers.length) % fightIds.length],
      choice: choice ?? (id % 3 ? 'a' : 'b'),
      pickId: randomUUID(),
      device,
    };
    return clientFrame(`42${id}${JSON.stringify([code ? 'show-pick' : 'pick', request])}`);
  });
  const start = now();
  // From when a pick was due, not sent, so that a crowd that falls behind hides nothing.
  const dueAt = (id) => start + Math.ceil((1000 * id) / perSecond);
  const waits = [];
  let ticks = 0;
  const answered = hear(count, (_viewer, bytes) => {
    if (bytes[1] !== 0x33) return void (bytes[4] === 0x74 && ticks++);
    const head = bytes.toString('latin1', 2, 20);
    if (!head.includes('"ok":true')) throw new Error(`A pick was refused: ${bytes}`);
    return waits.push(now() - dueAt(parseInt(head)));
  });
  for (const [id, frame] of frames.entries()) {
    while (now() < dueAt(id)) await delay(1);
    viewerFor(id).socket.write(frame);
  }
  await answered;
  const seconds = (now() - start) / 1000;
  return {
    perSecond: count / seconds,
    p50: percentile(waits, 0.5),
    p99: percentile(waits, 0.99),
    ticksPerSecond: ticks / viewers.length / seconds,
  };
}

async function request(path, body, headers) {
  const response = await fetch(`http://127.0.0.1:${port}${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { 'content-type': 'application/json', ...headers },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response.text();
}

/** Resolves once all have been answered. Each is a viewer, an event and its payload. */
function ask(requests) {
  for (const [viewer, ...message] of requests) viewer.send(`421${JSON.stringify(message)}`);
  return hear(requests.length, (_viewer, bytes) => {
    if (bytes[1] !== 0x33) return false;
    if (startsWith(bytes, '431[{"ok":true')) return true;
    throw new Error(`A request was refused: ${bytes}`);
  });
}

/** Each has its `code`, its remote's `key`, a big `screen`, and the latest `view` of it. */
let shows = [];

/** The viewers share themselves out among these shows. Each also gets a big screen. */
async function joinShows(made) {
  const screens = [];
  const greeted = hear(made.length, (_viewer, bytes) => startsWith(bytes, '42["snapshot"'));
  while (screens.length < made.length) screens.push(new Viewer(port, 0, onMessage));
  await greeted;
  for (const { screen } of shows) screen.socket.destroy();
  shows = made.map(({ code, remote }, at) => ({
    code,
    key: remote.split('#')[1],
    screen: screens[at],
  }));
  await ask(shows.map(({ screen, code }) => [screen, 'watch-show', { code }]));
  for (const [at, viewer] of viewers.entries()) {
    const show = shows[at % shows.length];
    Object.assign(viewer, { code: show.code, round: () => show.view.round.fightId });
  }
  await ask(
    viewers.map((viewer) => [viewer, 'join-show', { code: viewer.code, device: viewer.device }]),
  );
}

/** From each host's press on the remote until the last phone holds the new phase. */
async function direct(action) {
  const start = now();
  let lastMs;
  const heard = hear(viewers.length + shows.length, (viewer, bytes) => {
    if (!startsWith(bytes, '42["show",')) return false;
    if (!viewer.code)
      shows.find(({ screen }) => screen === viewer).view = JSON.parse(bytes.subarray(2))[1];
    return true;
  }).then(() => (lastMs = now() - start));
  await Promise.all([
    heard,
    ask(shows.map(({ screen, key }) => [screen, 'command-show', { key, command: { action } }])),
  ]);
  const picks = shows.map(({ view }) => view.round.result?.picks ?? { a: 0, b: 0 });
  return { lastMs, counted: picks.reduce((sum, { a, b }) => sum + a + b, 0) };
}

/** Every viewer taps all the time, and sends what the site's own rule would. */
async function react(seconds) {
  const frame = clientFrame(`42${JSON.stringify(['react', { counts: [MOST_TAPS, 1, 0, 0] }])}`);
  const perSecond = viewers.length * chanceOfSending(viewers.length);
  const start = now();
  for (let sent = 0; sent < perSecond * seconds; sent++) {
    await delay(start + (1000 * sent) / perSecond - now());
    viewerFor(sent).socket.write(frame);
  }
}

offer({
  react,
  joinShows,
  direct,
  pick,
  request,

  /** Returns the bytes that each viewer had read. */
  leave() {
    const left = viewers.splice(0);
    const bytes = left.reduce((sum, { socket }) => sum + socket.bytesRead, 0);
    for (const { socket } of left) socket.destroy();
    return bytes / left.length;
  },

  /** Returns connections a second. A viewer is connected once it hears `greeting`. */
  async connect(to, count, greeting, oneAddress) {
    port = to;
    const [start, total] = [now(), viewers.length + count];
    const add = () => viewers.push(new Viewer(port, oneAddress ? 0 : viewers.length, onMessage));
    const greeted = hear(count, (_viewer, bytes) => {
      if (!startsWith(bytes, greeting)) return false;
      return viewers.length === total || add();
    });
    for (let opened = 0; opened < Math.min(count, CONNECTING_AT_ONCE); opened++) add();
    await greeted;
    return (1000 * count) / (now() - start);
  },

  /** From the instant `at` until the last viewer holds the reveal. */
  async awaitReveal({ at, pid, binary, publish }) {
    await delay(at - now() - 10);
    const cpu = cpuMeter(pid);
    const bytesRead = () => viewers.reduce((sum, { socket }) => sum + socket.bytesRead, 0);
    const before = bytesRead();
    if (publish) void delay(at - now()).then(() => request('/publish', publish));
    await hear(viewers.length, (_viewer, bytes) =>
      binary ? bytes === null : startsWith(bytes, publish ? '["reveal"' : '42["reveal"'),
    );
    return {
      lastMs: now() - at,
      cpuEach: cpu() / viewers.length,
      bytesEach: (bytesRead() - before) / viewers.length,
    };
  },

  /** Resolves when the last viewer holds ratings that cover so many settled fights. */
  awaitRatings(settled) {
    return hear(1, (viewer, bytes) => {
      if (viewer !== viewers.at(-1) || !startsWith(bytes, '42["ratings"')) return false;
      return JSON.parse(bytes.subarray(2))[1].settledCrowdFights >= settled;
    });
  },
});
