import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { bytesOf, RemoteArena } from '../../server/open-data/verify/remote.ts';
import { verify } from '../../server/wiring/verify.ts';
import { BUNDLE_FORMAT } from '../../shared/open-data/bundles.ts';
import { sha256Hex } from '../../shared/platform/digest.ts';
import { openArena } from '../support/arena.ts';
import { blindpick } from '../support/cli.ts';
import { scratchFolder } from '../support/storage.ts';
import { Forgery } from './forgery.ts';
import { idsOf, MODELS, play, playStory, rule } from './story.ts';

async function faultsOf(source, options) {
  const { faults } = await verify(source.folder ?? source, { chain: 'duels', ...options });
  return faults.map(({ cause, where, message }) => `[${cause}] ${where}: ${message}`).join('\n');
}

async function download(hub) {
  const folder = scratchFolder();
  const { code, stderr } = await blindpick(['download', hub.url, folder, '--chain', 'duels']);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return folder;
}

/** The arena as it would be if it lied at one address. */
async function lyingAt(hub, path, change) {
  const server = createServer(async (request, response) => {
    const text = await (await fetch(hub.url + request.url)).text();
    response.end(request.url === path ? change(text, response) : text);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

test.each([
  ['a small file', 'ballot\n'.repeat(50_000)],
  ['a file that is small only when packed', 'ballot\n'.repeat(2_000_000)],
  ['a large file', randomBytes(2 ** 20).toString('hex')],
])('%s is read through a redirect, packed or not, and never past a limit', async (_, text) => {
  const server = createServer(({ url }, response) => {
    if (url === '/moved') return response.writeHead(308, { location: '/packed' }).end();
    if (url === '/plain') return response.end(text);
    response.setHeader('content-encoding', 'gzip');
    response.end(gzipSync(text).subarray(0, url === '/cut' ? 100 : undefined));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const arena = new RemoteArena(`http://127.0.0.1:${server.address().port}`);
  const read = async (path, most) => String(await buffer(bytesOf(await arena.get(path), most)));
  expect([await read('/moved'), await read('/plain')]).toEqual([text, text]);
  await expect(read('/packed', 1000)).rejects.toThrow('runs past 1000 bytes');
  await expect(read('/cut')).rejects.toThrow('damaged or cut short');
});

const pickB = (line) => line.replace(',a,', ',b,');

test('an arena verifies by its address, and not if it serves anything else', async () => {
  const hub = await openArena({ workers: false });
  const { first, second, third, live, late } = await playStory(hub);
  const { receipt } = first.picks[0][5];

  const run = await blindpick(['verify', hub.url, '--receipt', receipt, '--receipt', late.receipt]);
  expect(run).toMatchObject({ code: 0, stderr: '' });
  expect(run.stdout).toContain('duels: 3 bundles, 64 ballots');
  expect(run.stdout).toContain('samples (sample data)');
  expect(run.stdout).toMatch(/Receipt: ballot \d+ of \w+, "a" in lab\/\w+ v lab\/\w+, counted/);
  expect(run.stdout).toContain('not counted (closed)');
  expect(run.stdout).toContain('cannot prove that the voters are distinct people');
  expect(await faultsOf(hub.url, { receipt: [live.picks[0][3].receipt] })).toMatch(
    /not closed yet/,
  );

  // Excluded in the bundle after its own, and since the last bundle.
  const ruledLater = [first.picks[1][0].receipt, third.picks[0][0].receipt];
  const reasonsIn = async (source) =>
    (await verify(source, { chain: 'duels', receipt: ruledLater })).receipts.map(
      ({ reason }) => reason,
    );
  expect(await reasonsIn(hub.url)).toEqual(['excluded', 'excluded']);
  const lookUp = async (receipt) => (await hub.post('/receipts', { receipt })).body.reason;
  expect(await Promise.all(ruledLater.map(lookUp))).toEqual(['excluded', 'excluded']);
  expect(await reasonsIn(await download(hub))).toEqual(['excluded', null]);

  const ballot = new RegExp(`.*${sha256Hex(receipt)}.*\n`);
  const lies = [
    ['/data/votes.csv', (text) => text.replace(ballot, pickB), /has choice "b"/],
    ['/data/votes.csv', (text) => text.replace(ballot, ''), /ballot \d+ of \w+ was dropped/],
    ['/data/votes.csv', (text) => text.replace('false,void', 'true,'), /has counted "true"/],
    ['/data/fights.csv', (text) => text.replace('lab/', 'else/'), /has model_a "else\//],
    ['/data/fights.csv', (text) => text.replace(/(lab\/\w+),/, '$1,9'), /has picks_a "9\d+"/],
    ['/data/fights.csv', (text) => text.replace(',void,', ',counted,'), /has status "counted"/],
    ['/data/fights.csv', (text) => text.replace(/\n.*/, ''), /fight \w+ was dropped/],
    ['/data/fights.csv', (text) => text.replace(/\n.*/, '$&$&'), /is listed twice/],
    [
      '/data/bundles/index.json',
      (text) => text.replace('"withheld":[]', `"withheld":["fight-${first.fights[0].id}.json"]`),
      /has no file, but no ruling ever pulled it/,
    ],
    ['/data/rulings.json', (text) => text.replace('A test', 'Else'), /ruling 1 is not as/],
    [
      `/api/v1/leaderboard?through=${second.id}`,
      (text) => text.replace(/"rating":[\d.]+/, '"rating":2000'),
      /\[served\] duels\/2: .* has rating 2000, but the refit gives/,
    ],
  ];
  for (const [path, change, cause] of lies) {
    expect(await faultsOf(await lyingAt(hub, path, change))).toMatch(cause);
  }

  const busyFor = (times) =>
    lyingAt(hub, '/data/votes.csv', (text, response) => {
      if (times-- > 0) response.writeHead(429, { 'retry-after': '0' });
      return text;
    });
  expect(await faultsOf(await busyFor(3))).toBe('');
  expect(await faultsOf(await busyFor(4))).toContain('answered 429');
  const lacking = await lyingAt(hub, '/data/bundles/duels/2/edition.json', (text, response) => {
    response.statusCode = 404;
    return text;
  });
  await expect(faultsOf(lacking)).rejects.toThrow('duels/2/edition.json answered 404');
});

test('served votes that mostly repeat their bundles are still held to every line and ruling', async () => {
  const hub = await openArena({ workers: false });
  const card = (picks) => [['lab/alder', 'lab/birch', picks, picks]];
  const long = await play(hub, 'A long evening', card(300));
  const short = await play(hub, 'A short evening', card(3));
  await hub.pick(long.fights[0].id, 'a');
  await play(hub, 'Another evening', card(3));
  await play(hub, 'Tonight', card(0));
  const faultsIf = async (change) => faultsOf(await lyingAt(hub, '/data/votes.csv', change));
  const atLine = (number, change) => (text) =>
    text
      .split('\n')
      .flatMap((line, at) => (at + 1 === number ? change(line) : line))
      .join('\n');
  const turned = (line) => line.replace(/,([ab]),/, (_, side) => (side === 'a' ? ',b,' : ',a,'));

  expect(await faultsIf((text) => text.replaceAll('\n', '\r\n'))).toBe('');
  for (const line of [2, 400, 601, 603, 614]) {
    expect(await faultsIf(atLine(line, turned))).toMatch(/has choice/);
    expect(await faultsIf(atLine(line, () => []))).toMatch(/was dropped/);
    expect(await faultsIf(atLine(line, (own) => [own, own]))).toMatch(/moved|in no bundle/);
    expect(await faultsIf(atLine(line, (own) => `${own},`))).toContain(`line ${line}: it has 15`);
  }
  const renamed = (text) => text.replace('competitor_a,competitor_b', 'competitor_b,competitor_a');
  expect(await faultsIf(renamed)).toMatch(/ballot 1 of \w+ has competitor_a/);

  const unruled = await (await fetch(`${hub.url}/data/votes.csv`)).text();
  await rule(hub, { kind: 'exclude', ballotIds: idsOf([long.picks[0][400]]) });
  await rule(hub, { kind: 'void', fightId: short.fights[0].id });
  expect(await faultsOf(hub.url)).toBe('');
  expect(await faultsIf(() => unruled)).toMatch(/has counted "true"/);
});

test('every forgery of a downloaded chain fails, with its cause named', async () => {
  const hub = await openArena({ workers: false });
  const { first, second, repeat } = await playStory(hub);
  const folder = await download(hub);
  const forge = () => new Forgery(folder);
  const { receipt } = first.picks[0][5];
  const pin = (await verify(folder)).chains[0].lastHash;
  expect(await faultsOf(forge().rehash(), { receipt: [receipt], pin: [pin] })).toBe('');

  const run = await blindpick(['verify', forge().editBallot(1, receipt, pickB).folder]);
  expect(run.code).toBe(1);
  expect(run.stdout).toContain('[file] duels/1: votes.csv was changed');
  expect(run.stdout).toContain('is stated as 10 to 3, but its ballots give 9 to 4');

  // These leave every hash right, so only the recount can tell.
  const fightFile = `fight-${first.fights[0].id}.json`;
  const laterId = sha256Hex(second.picks[0][0].receipt);
  const rehashed = [
    [forge().editBallot(1, receipt, pickB), /^\[tally\] duels\/1: .* a ballot was changed/],
    [forge().editBallot(1, receipt, () => []), /^\[ballot\] duels\/1: .* one was dropped/],
    [
      forge().editBallot(1, repeat.receipt, (line) => line.replace('false,repeat', 'true,')),
      /is marked counted, but .* not counted \(repeat\)/,
    ],
    [
      forge().editBallot(1, receipt, (line) => line.replace('true,', 'false,excluded')),
      /is marked not counted \(excluded\), but by the rules and rulings it is counted/,
    ],
    [forge().swapNames(1), /^\[commitment\] duels\/1: .* names were swapped/],
    [
      forge().editBallot(1, receipt, (line) => line.replace(/(lab\/\w+),(lab\/\w+)/, '$2,$1')),
      /^\[ballot\] duels\/1: ballot \d+ names .* but fight \w+ is/,
    ],
    [
      forge().edit(1, fightFile, ({ builds }) => (builds.a.calls[0].ops[0].color = '#000000')),
      /^\[build\] duels\/1: .* does not give the build/,
    ],
    [forge().edit(3, 'rulings.json', ({ rulings }) => rulings.pop()), /^\[standings\] duels\/3/],
    [
      forge().edit(2, 'standings.json', ({ standings }) => (standings[0].rating += 0.02)),
      /^\[standings\] duels\/2: .* has rating/,
    ],
    [
      forge().edit(2, 'standings.json', ({ standings }) => standings[0].wins++),
      /^\[standings\] duels\/2: .* has wins/,
    ],
    [
      forge().edit(2, 'rating-settings.json', (settings) => delete settings.bars),
      /\[standings\] duels\/2: .* has low/,
    ],
    [
      forge().edit(2, 'standings.json', ({ standings }) => standings.reverse()),
      /^\[standings\] duels\/2: .* listed in another place/,
    ],
    [
      forge().editBallot(1, repeat.receipt, (line) =>
        line.replace(sha256Hex(repeat.receipt), sha256Hex(receipt)),
      ),
      /^\[ballot\] duels\/1: ballot 30 has the id of an earlier one/,
    ],
    [
      forge().edit(1, 'rulings.json', ({ rulings }) => rulings[0].ballotIds.push(laterId)),
      /^\[ruling\] duels\/2: an earlier bundle rules on its ballot/,
    ],
    [
      forge().editVotes(2, (line, at) => (at === 4 ? 'half,a,row' : line)),
      /votes.csv: line 5: it has 3 cells/,
    ],
    [forge().editVotes(2, (line) => line.replace(',4,', ',four,')), /"four" is not a position/],
  ];
  for (const [forgery, cause] of rehashed) expect(await faultsOf(forgery.rehash())).toMatch(cause);

  const earlier = forge()
    .editBallot(1, repeat.receipt, () => [])
    .rehash(1);
  expect(await faultsOf(earlier)).toMatch(/^\[chain\] duels\/2: .* duels\/1 was rewritten$/);
  const gutted = forge();
  rmSync(gutted.path(1, fightFile));
  expect(await faultsOf(gutted)).toContain(`${fightFile} is missing`);
  mkdirSync(gutted.path(1, fightFile));
  expect(await faultsOf(gutted)).toContain(`${fightFile} is missing`);
  const newer = forge().edit(
    1,
    'manifest.json',
    (manifest) => (manifest.format = BUNDLE_FORMAT + 1),
  );
  expect(await faultsOf(newer)).toContain(`bundle format ${BUNDLE_FORMAT + 1}`);

  // These agree with themselves in every way. Only what someone kept from earlier can tell.
  const changed = forge()
    .editBallot(1, receipt, pickB)
    .edit(1, 'edition.json', ({ fights }) => (fights[0].picks = { a: 9, b: 4 }));
  const consistent = [
    [changed.startAfresh(), receipt, /says "a" .* the record says "b" .* the ballot was changed/],
    [forge().editBallot(1, repeat.receipt, () => []), repeat.receipt, /it was dropped/],
    [forge().swapNames(1, { recommit: true }).startAfresh(), receipt, /another commitment/],
  ];
  const firstPin = sha256Hex(readFileSync(join(folder, 'duels/1/manifest.json')));
  for (const [forgery, kept, cause] of consistent) {
    expect(await faultsOf(forgery.rehash())).toBe('');
    expect(await faultsOf(forgery, { receipt: [kept] })).toMatch(cause);
    expect(await faultsOf(forgery, { pin: [firstPin] })).toMatch(/^\[pin\] .* was rewritten/);
  }

  // A copy grows with its arena, and is never overwritten by one that tells another story.
  await play(hub, 'A last tower', [[MODELS[0], MODELS[1], 1, 1]]);
  expect((await blindpick(['download', `${hub.url}/data`, folder])).stdout).toContain('duels: 4');
  expect(await faultsOf(folder, { pin: [pin] })).toBe('');
  const refused = await blindpick(['download', hub.url, changed.folder]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('rewritten') });
});

test('what is not a record, a receipt or a pin is refused in one line', async () => {
  const folder = scratchFolder();
  const runs = [
    [[folder], /There is no .*index\.json\. Give a folder made by "node blindpick download"/],
    [[folder, '--receipt', 'half.of.one'], /not a whole receipt/],
    [[folder, '--pin', 'abc'], /64 hexadecimal digits/],
  ];
  for (const [args, message] of runs) {
    const { code, stderr } = await blindpick(['verify', ...args]);
    expect({ code, lines: stderr.trim().split('\n') }).toEqual({
      code: 1,
      lines: [expect.stringMatching(message)],
    });
  }
});
