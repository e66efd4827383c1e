import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { OutputFiles, readBlob } from '../../../server/outputs/files.ts';
import { LIBRARIES_PATH, readLibraryList } from '../../../shared/outputs/libraries.ts';
import { MEGABYTE } from '../../../shared/outputs/size.ts';
import { openArena } from '../../support/arena.ts';
import { startMirror } from '../../support/mirror.ts';

const script = (path) => `<script src="https://${path}"></script>`;
const hashOf = (text) => createHash('sha256').update(text).digest('hex');
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join('');

async function arenaBeside(answers) {
  const mirror = await startMirror(answers);
  const arena = await openArena({ settings: { LIBRARY_MIRROR: mirror.url }, workers: false });
  const files = new OutputFiles(arena.platform);
  const copyOf = async ({ copyHash }) =>
    readLibraryList(String(await readBlob(arena.platform.settings, copyHash)));
  return { mirror, arena, files, copyOf, store: (page) => files.store('page', Buffer.from(page)) };
}

it('fetches a library once, serves it unmasked by its hash, and never lets a copy change', async () => {
  const code = '/* By Alder */ window.maker = "I am Alder"';
  const { mirror, arena, files, copyOf, store } = await arenaBeside({ 'unpkg.com/alder': code });
  const page = `${script('unpkg.com/alder')}${script('unpkg.com/gone')}<h1>I am Alder</h1>`;
  const [{ file, warnings }] = await Promise.all([store(page), store(script('unpkg.com/alder'))]);
  expect(warnings).toEqual(['names https://unpkg.com/gone, which does not exist']);

  mirror.files['unpkg.com/alder'] = 'window.maker = "A later release"';
  const masked = await copyOf(await files.masked(file, { models: ['alder'] }));
  expect(mirror.asked.toSorted()).toEqual(['unpkg.com/alder', 'unpkg.com/gone']);
  expect(masked.libraries).toMatchObject([{ sha256: hashOf(code), bytes: code.length }]);
  expect(JSON.stringify(masked)).not.toMatch(/alder/i);
  expect((await store(page)).file.copyHash).toBe(file.copyHash);

  const served = await arena.send('GET', `${LIBRARIES_PATH}/${hashOf(code)}`);
  expect(served.text).toBe(code);
  expect(Object.fromEntries(served.headers)).toMatchObject({
    'content-type': 'text/plain; charset=utf-8',
    'x-content-type-options': 'nosniff',
    'cache-control': expect.stringContaining('immutable'),
  });
  // An original is in the same store, and stays secret until its contest closes.
  expect((await arena.send('GET', `${LIBRARIES_PATH}/${file.hash}`)).status).toBe(404);
});

it("tells the arena's failures from a model's, and tries again at the next import", async () => {
  const { mirror, arena, copyOf, store } = await arenaBeside({
    'unpkg.com/busy': { status: 503 },
    'unpkg.com/away': { status: 302, location: 'https://elsewhere.example/a.js' },
    'unpkg.com/round': { status: 302, location: '/round' },
    'unpkg.com/moved': { status: 301, location: '/esm.sh/moved' },
    'esm.sh/moved': 'window.moved = true',
    'esm.sh/outer': 'import "https://elsewhere.example/inner.js"',
    'esm.sh/lazy': 'export const load = () => [import("node:fs"), import("./absent.js")]',
    'unpkg.com/huge': Buffer.alloc(25 * MEGABYTE),
    'picsum.photos/1': Buffer.alloc(13 * MEGABYTE),
    'picsum.photos/2': Buffer.alloc(13 * MEGABYTE),
  });
  const imported = (name) => `<script type="module">import '${name}'</script>`;
  const picture = (path) => `<img src="https://${path}">`;
  const unshowable = [
    [script('elsewhere.example/a.js'), 'needs files from elsewhere.example, a host that the'],
    [script('unpkg.com:8443/a.js'), 'needs files from unpkg.com:8443, a host'],
    ['<link rel=stylesheet href=//styles.example/a>', 'needs files from styles.example, a host'],
    [imported('https://esm.sh/outer'), 'needs files from elsewhere.example, a host'],
    [picture('photos.test/a.jpg'), 'needs files from photos.test, a host'],
    [
      script('unpkg.com/busy'),
      'needs https://unpkg.com/busy, which could not be fetched (status 503)',
    ],
    [script('unpkg.com/away'), 'which leads to elsewhere.example'],
    [script('unpkg.com/round'), 'which redirects more than 5 times'],
    [script('unpkg.com/huge'), 'which is over 24 MB'],
    [picture('picsum.photos/1') + picture('picsum.photos/2'), 'needs over 24 MB of files'],
    [picture('picsum.photos/1').repeat(4), 'would be over 64 MB'],
    [times(401, (at) => picture(`picsum.photos/id/${at}`)), 'needs over 400 files'],
    [
      '<script>load(`https://flagcdn.com/${code}.svg`)</script>',
      'puts addresses together from https://flagcdn.com/',
    ],
    [script('unpkg.com/monaco-editor/min/vs/loader.js'), 'which fetches more files as it runs'],
    [
      '<iframe src="https://maps.example/town"></iframe>',
      'shows https://maps.example/town in a frame',
    ],
    ['<iframe id=f></iframe><script>f.contentDocument.write(1)</script>', 'writes into a frame'],
  ];
  for (const [page, reason] of unshowable)
    expect((await arena.upload('/outputs/page', page)).unshowable, page).toContain(reason);

  const shown = [
    [script('unpkg.com/moved') + imported('https://esm.sh/lazy')],
    [
      '<a href="https://elsewhere.example/a.jpg">See</a><script>link = "https://github.com/a/b.js"</script>',
    ],
    ['<style>@namespace url(http://www.w3.org/2000/svg); a { fill: url(#dots) }</style>'],
    ['<script src="app.js"></script>', 'needs app.js, which voters will not get'],
    [imported('three'), 'imports "three", which no import map names'],
    [picture('example.com/a.jpg'), 'needs files from example.com'],
    ['<style>@font-face { src: url(//fonts.test/a.woff2) }</style>', 'needs files from fonts.test'],
    ['<audio src="https://sounds.test/a.mp3"></audio>', 'needs files from sounds.test'],
    ['<script>fetch("https://weather.test/today")</script>', 'needs files from weather.test'],
  ];
  for (const [page, ...expected] of shown) {
    const { unshowable: reason, warnings } = await arena.upload('/outputs/page', page);
    expect([reason, warnings], page).toEqual([
      undefined,
      expected.map((each) => expect.stringContaining(each)),
    ]);
  }
  expect(mirror.asked.filter((path) => /example|\.test/.test(path))).toEqual([]);

  mirror.files['unpkg.com/busy'] = 'window.back = true';
  const { file } = await store(script('unpkg.com/busy'));
  expect([file.unshowable, (await copyOf(file)).libraries.length]).toEqual([null, 1]);
});

it("fetches only the font files that a page's own letters call for", async () => {
  const { mirror, store } = await arenaBeside();
  const sheet = 'fonts.googleapis.com/css2?family=Press+Start+2P';
  await store(`<link rel="stylesheet" href="https://${sheet}"><p>Start &#x3a9;`);
  expect(mirror.asked.toSorted()).toEqual([
    sheet,
    'fonts.gstatic.com/s/press-start-2p-greek-400-normal.woff2',
    'fonts.gstatic.com/s/press-start-2p-latin-400-normal.woff2',
  ]);
});
