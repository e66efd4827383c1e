// For every public route, the dearest requests that one address can make of it.
import { randomBytes, randomUUID } from 'node:crypto';
import { studioIdOf } from '../../../shared/streaming/studio/protocol.ts';
import { upload, voterAt } from '../../../test/seasons/seasons.ts';
import { openShow } from '../../../test/support/shows.ts';

const randomId = () => randomBytes(8).toString('hex');
const many = (make, length = 400) => Array.from({ length }, (_, index) => make(index));

/** What the record holds, found as a visitor would find it. */
async function survey(hub) {
  const season = (await hub.read('/seasons')).seasons.find(({ status }) => status === 'open').id;
  const showings = await Promise.all(many(() => voterAt(hub, season).show(), 60));
  const output = JSON.stringify(showings).match(/\/api\/v1\/outputs\/\w+\.glb/)[0];
  const { sha256 } = await upload(hub, await (await fetch(hub.url + output)).arrayBuffer());
  const { matches } = await hub.read('/leagues/current/games/chess/matches');
  const { prompt } = (await hub.post('/prompts', { text: 'A windmill on a hill' })).body;
  const asset = /\/assets\/[\w-]+\.js/.exec((await hub.send('GET', '/')).text)[0];
  const tickets = showings.map(({ ticket }) => ticket);
  return { season, tickets, output, sha256, match: matches[0], prompt, asset };
}

/** By route, as the OpenAPI document names it. Words after the path tell its variants apart. */
export async function requestsFor(hub, { closed, live, receipts, settings }) {
  const { season, tickets, output, sha256, match, prompt, asset } = await survey(hub);
  const fights = closed.flatMap((edition) => edition.fights.map(({ id }) => id));
  const routes = new Map();
  function get(route, values = {}, options = {}) {
    const template = route.split(' ')[0];
    const pathFor = (index) =>
      template.replace(/\{(\w+)\}/g, (_, name) =>
        [values[name]].flat().at(index % [values[name]].flat().length),
      ) + (options.query?.(index) ?? '');
    routes.set(`GET ${route}`, {
      requests: many((index) => ({ path: pathFor(index) })),
      ...options,
    });
  }
  function post(route, bodyFor, { id, ...options } = {}) {
    const requests = many((index) => ({
      path: route.split(' ')[0].replace(/\{\w+\}/, id),
      body: bodyFor(index),
    }));
    routes.set(`POST ${route}`, { requests, ...options });
  }
  // A query that nothing reads gets past whatever is kept by its address.
  const afresh = { query: () => `?${randomId()}` };

  for (const path of ['/', '/embed', '/overlay', '/feed.atom', '/reveal.ics'])
    get(path, {}, afresh);
  for (const path of ['/healthz', '/readyz', '/leaderboard', asset]) get(path);
  for (const name of `edition editions rules prompts leaderboard models seasons leagues open-data
    addresses forwarding openapi.json display-names show-results`.split(/\s+/)) {
    get(`/api/v1/${name}`, {}, afresh);
  }
  for (const folder of ['/data', '/data/samples']) {
    for (const name of ['votes.csv', 'fights.csv', 'rulings.json', 'standings.json']) {
      get(`${folder}/${name}`);
    }
  }
  for (const path of `/fights/{id} /fights/{id}/preview.png /embed/{id} /api/v1/fights/{id}
    /data/fights/{id}.json`.split(/\s+/)) {
    get(path, { id: [live.fights[0].id, ...fights].slice(path.includes('png') ? 0 : 1) }, afresh);
  }
  for (const path of `/api/v1/seasons/{id} /api/v1/seasons/{id}/standings
    /data/seasons/{id}/votes.csv /data/seasons/{id}/rulings.json /seasons/{id}
    /seasons/{id}/standings`.split(/\s+/)) {
    get(path, { id: season }, afresh);
  }

  const [, , id, hash] = live.fights[0].replay.split('/');
  get('/replays/{id}/{hash}', { id, hash });
  get('/replays/{id}/{hash} unknown', { id, hash: many(randomId) }, { status: 404 });
  get('/fights/{id} unknown', { id: many(randomId) });
  get('/v/{number}', { number: 1 }, { status: 302 });
  get('/oembed', {}, { query: () => `?url=${hub.url}/fights/${fights[0]}` });
  get('/api/v1/leaderboard through', {}, { query: (at) => `?through=${closed[0].id}&${at}` });
  get('/api/v1/models/{name}', { name: 'lab%2Falder' }, afresh);
  get('/api/v1/outputs/{id}.{extension}', { id: /(\w+)\.glb/.exec(output)[1], extension: 'glb' });
  get('/data/outputs/{sha256}.{extension}', { sha256, extension: 'glb' });
  const slot = { id: season, competitor: many(randomId), promptId: 'any' };
  get('/api/v1/seasons/{id}/transcripts/{competitor}/{promptId}', slot, { status: 404 });
  get('/outputs/frame');
  get('/assets/libraries/{sha256}', { sha256 }, { status: 404 });
  for (const name of [
    'icon-192.png',
    'icon-512.png',
    'apple-touch-icon.png',
    'manifest.webmanifest',
  ]) {
    get(`/${name}`, {}, afresh);
  }
  get('/data/standings/{id}/{kind}/votes.csv', { id: closed[0].id, kind: 'voxels' });
  get('/data/bundles/index.json');
  get('/data/bundles/{chain}/{number}/{name}', { chain: 'duels', number: 1, name: 'votes.csv' });

  const [league, inLeague] = ['/api/v1/leagues/{league}', { league: 'current', game: 'chess' }];
  get(league, inLeague);
  get(`${league}/games/{game}/instructions`, inLeague);
  get(`${league}/games/{game}/matches`, inLeague, {
    query: (at) => `?limit=200&before=${1e9 + at}`,
  });
  get(`${league}/matches/{id}`, { ...inLeague, id: match.id });
  get(`${league}/programs/{id}`, { ...inLeague, id: match.first });

  get('/editions/{id}/results.png', { id: closed.map((edition) => edition.id) }, afresh);
  const [running, finished] = [await openShow(hub, { seconds: 3600 }), await openShow(hub)];
  const { round } = await running.run('next');
  await finished.pick((await finished.run('next')).round.fightId, 'a');
  await finished.run('lock', 'result', 'finish');
  get('/api/v1/shows/{code}', { code: running.code }, afresh);
  for (const path of ['/shows/{id}', '/shows/{id}/podium.png', '/api/v1/show-results/{id}']) {
    get(path, { id: finished.id }, afresh);
  }
  const inShow = () => ({
    fightId: round.fightId,
    choice: 'a',
    pickId: randomUUID(),
    device: randomUUID(),
  });
  post('/api/v1/shows/{code}/picks', inShow, { id: running.code });
  const preview = {
    key: running.remote.split('#')[1],
    fightId: (await running.host()).rounds[1].fightId,
  };
  post('/api/v1/show-previews', () => preview);

  const voting = { perMinute: settings.PICKS_PER_MINUTE };
  post('/api/v1/picks', () => ({ fightId: id, choice: 'a', pickId: randomUUID() }), voting);
  const guess = () => ({ fightId: randomId(), choice: 'a', pickId: randomUUID() });
  post('/api/v1/picks unknown', guess, { ...voting, status: 404 });
  post('/api/v1/seasons/ballots', (at) => ({ ticket: tickets[at % 60], choice: 'a' }), voting);
  post('/api/v1/seasons/{id}/showings', () => ({ device: randomUUID() }), {
    id: season,
    perMinute: settings.SHOWINGS_PER_MINUTE,
  });
  post('/api/v1/picks/resume', () => ({ receipts }));
  post('/api/v1/receipts', (at) => ({ receipt: receipts[at % receipts.length] }));
  post('/api/v1/prompts', (at) => ({ text: `A castle with ${at} towers` }));
  post('/api/v1/prompts/{id}/upvote', () => ({ device: randomUUID() }), { id: prompt.id });
  get('/api/v1/prompts/wordings', {}, { query: () => `?ids=${prompt.id}` });
  post('/api/v1/first-admin', () => ({ name: 'nobody', secret: randomId() }), { status: 401 });
  post('/api/v1/sign-in', () => ({ name: 'nobody', password: randomId() }), { status: 401 });
  const key = randomBytes(16).toString('hex');
  post('/api/v1/studio/commands', () => ({ key, command: { action: 'next' } }));
  await hub.post('/studio/commands', { key, command: { action: 'configure', options: {} } });
  get('/api/v1/studio/state', {}, { query: () => `?key=${key}` });
  const messages = () => many(() => ({ platform: 'kick', user: randomId(), text: 'A' }), 100);
  post('/api/v1/studio/chat', () => ({ key, messages: messages() }));
  post('/api/v1/studio/chat/sources', () => ({ key, bridge: false }));
  const report = { room: studioIdOf(key), fightId: id, restartedAt: 0 };
  post('/api/v1/studio/chat/twitch', () => ({ ...report, choices: [[randomId(), 'a']] }), {
    status: 409,
  });
  return routes;
}

/** Throws, so that a new route cannot go unmeasured. */
export async function requireEveryRoute(hub, routes) {
  const { paths } = await hub.read('/openapi.json');
  const missing = Object.entries(paths)
    .flatMap(([path, methods]) =>
      Object.entries(methods).flatMap(([method, { security }]) =>
        security ? [] : `${method.toUpperCase()} ${path}`,
      ),
    )
    .filter((route) => !routes.has(route));
  if (missing.length > 0) throw new Error(`No requests are listed for ${missing.join(', ')}.`);
}
