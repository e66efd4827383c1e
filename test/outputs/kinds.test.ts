import sharp from 'sharp';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Preparer } from '../../server/outputs/preparer.ts';
import { fileInAnswer } from '../../shared/outputs/answers.ts';
import { KIND_NAMES } from '../../shared/outputs/kinds.ts';
import { NameMask } from '../../shared/outputs/masking.ts';
import { checkFileSize } from '../../shared/outputs/size.ts';
import { EXAMPLES } from './examples.ts';

const mask = new NameMask({ models: ['alder'], others: [] });
const kindOf = async (kind) => (await import(`../../server/outputs/${kind}/kind.ts`)).default;

async function prepare(kind, file) {
  const prepared = await (await kindOf(kind)).prepare(Buffer.from(await file), mask);
  return { ...prepared, text: Buffer.from(prepared.copy).toString('latin1') };
}

const svg = (inside) => `<svg viewBox="0 0 10 10">${inside}</svg>`;
const blank = (width, height) =>
  sharp({ create: { width, height, channels: 3, background: 'white' } });

describe.each(KIND_NAMES)('a %s', (kind) => {
  it("has a copy with no trace of its maker's name, and a preview with something in it", async () => {
    const original = Buffer.from(await EXAMPLES[kind]('alder'));
    const { copy, text } = await prepare(kind, original);
    expect([/alder/i.test(original.toString('latin1')), /alder/i.test(text)]).toEqual([
      true,
      false,
    ]);
    const preview = sharp(await (await kindOf(kind)).preview(copy, { width: 300, height: 240 }));
    const { format, width, height } = await preview.metadata();
    expect([format, width <= 300 && height <= 240]).toEqual(['png', true]);
    const { channels } = await preview.stats();
    expect(
      Math.max(...channels.map(({ mean, stdev }) => stdev + Math.abs(mean - channels[0].mean))),
    ).toBeGreaterThan(5);
  });
});

it('keeps a drawing as it looked, whatever is renamed in it, and measures it', async () => {
  const { copy, measures } = await prepare('drawing', EXAMPLES.drawing('alder'));
  const picture = sharp(await (await kindOf('drawing')).preview(copy, { width: 200, height: 150 }));
  const middle = await picture
    .extract({ left: 100, top: 70, width: 1, height: 1 })
    .raw()
    .toBuffer();
  expect([...middle]).toEqual([0xe5, 0x48, 0x4d, 255]);
  expect(measures).toMatchObject({ elements: 6, length: 'A sun & sky, by •••'.length });
  expect(
    (await prepare('drawing', svg('<rect width="9" height="9"/>'))).measures.colourfulness,
  ).toBe(0);
});

const NAMESPACES = `xmlns="http://www.w3.org/2000/svg" xmlns:h="http://www.w3.org/1999/xhtml"
  xmlns:link="http://www.w3.org/1999/xlink" xmlns:quill="http://quill.example"`;
const wellFormed = (inside) => `<svg ${NAMESPACES} viewBox="0 0 10 10">${inside}</svg>`;
const embedded = (file, type = 'image/svg+xml') =>
  `<image href="data:${type};base64,${Buffer.from(file).toString('base64')}"/>`;

describe.each([
  ['well-formed', wellFormed],
  ['faulty', (inside) => svg(inside.replaceAll('h:', '').replaceAll('link:', 'xlink:'))],
])('a %s drawing', (_, drawingOf) => {
  it('loses all that runs or leads outside', async () => {
    const { text } = await prepare(
      'drawing',
      drawingOf(`<script>run()</script><a link:href=" javascript:run()"><circle r="4" onclick="run()" ONLOAD="run()"/></a>
      <image href="/etc/hostname"/><style>@import "//sheet.example"; a { fill: URL(//paint.example) }</style>
      <use href="#a"><set attributeName="href" to="javascript:run()"/><set attributeName="onclick" to="run()"/></use>
      <foreignObject><h:p>Hello</h:p><h:script>run()</h:script><h:iframe srcdoc="run()"></h:iframe>
        <h:meta http-equiv="refresh" content="0;url=//away.example"/><h:img src="//a.example" srcset="//b.example" onerror="run()"/>
        <h:form action="javascript:run()"><h:button formaction="javascript:run()">Go</h:button></h:form>
      </foreignObject>`),
    );
    expect(text).toMatch(/<circle r="4"\/>[^]*Hello/);
    expect(text).not.toMatch(/run\(|example|hostname/);
  });

  it("loses an editor's marks, and its maker's name wherever that is", async () => {
    const marked = `<?quill saved?><!-- quill --><desc>quill</desc><generator>quill</generator><quill:page/>
      <switch><foreignObject requiredExtensions="http://quill.example"/></switch>
      <style><![CDATA[ /* quill */ ]]></style><text><![CDATA[By alder]]> and al<!-- -->der</text>
      <rect width="9" height="9" quill:layer="1" made-with="quill" data-tool="quill" aria-label="quill" content="quill"
        style="-inkscape-font-specification: quill"/>`;
    const { text } = await prepare('drawing', drawingOf(marked + embedded(wellFormed(marked))));
    expect(text.match(/By /g)).toHaveLength(2);
    expect(text).not.toMatch(/quill|alder/);
  });
});

it.each([
  ['<script>document.documentElement.innerHTML = "<path/>"</script>', /^is drawn by a script/],
  ['<path/><script>function tick() { hand.remove() } setInterval(tick, 9)</script>', /a script/],
  ['<path/><script>addEventListener("load", () => { a.style.fill = "red" })</script>', /a script/],
  ['<path onload="start()"/>', /a script/],
  ['<path/><script>const start = () => a.remove(); onload = start</script>', /a script/],
  ['<path/><script>function Star() { a.remove() } new Star()</script>', /a script/],
  ['<path onclick="wave()"/><script>const wave = () => a.remove()</script>', undefined],
  ['<path fill="url(sky)"/><style>@namespace url(http://www.w3.org/2000/svg);</style>', undefined],
  ['<script href="https://d3js.org/d3.js"/>', /a script/],
  ['<foreignObject><iframe src="https://maps.net"></iframe></foreignObject>', /^holds a frame/],
  ['<image href="photos/cat.jpg"/>', /^needs photos\/cat.jpg/],
  ['<path style="mask: url(https://pictures.net/a.png)"/>', /^needs files from pictures.net/],
  ['<path onclick="wave()"/><script>function wave() { a.remove() }</script>', undefined],
  ['<path/><script>a.onmouseover = () => a.remove()</script>', undefined],
  [
    '<a href="https://pictures.net"><image href="https://example.com/your-photo.jpg"/></a>',
    undefined,
  ],
  ['<path/><style>@import url(https://fonts.googleapis.com/css2?family=Lato);</style>', undefined],
])('says whether a voter can be shown a drawing of %s', async (inside, reason) => {
  const { unshowable } = await prepare('drawing', svg(inside));
  expect(unshowable).toEqual(reason && expect.stringMatching(reason));
});

it.each([
  [
    'a faint cloud far outside',
    '<circle cx="-900" r="1" opacity=".5"/><path d="M0 0h10v10H0z" fill="teal"/>',
  ],
  ['a variable', '<style>:root { --sea: teal }</style><path d="M0 0h10v10H0z" fill="var(--sea)"/>'],
  ['a background', '<style>svg { background: teal }</style>'],
  [
    'a drawing in it',
    embedded(wellFormed('<path d="M0 0h10v10H0z" fill="#008080"/>')).replace(
      '/>',
      ' width="10" height="10"/>',
    ),
  ],
])('measures and previews a drawing with %s', async (_, inside) => {
  const { copy, measures } = await prepare('drawing', svg(inside));
  const preview = await (await kindOf('drawing')).preview(copy, { width: 20, height: 20 });
  const { channels } = await sharp(preview).stats();
  expect(channels.map(({ mean }) => mean)).toEqual([0, 128, 128, 255]);
  expect(measures.colourfulness).toBe(42.9);
});

it.each([
  ['dark lettering', ['#111'], 255],
  ['white lettering', ['#fff'], 0x22],
  ['pale grey lettering', ['#bbb'], 0x22],
  ['white lettering beside a red mark', ['#fff', '#f55'], 0x22],
  ['dark lettering among pale lines', ['#eee', '#eee', '#111'], 255],
])('puts a ground that shows it behind %s, in previews too', async (_, colours, ground) => {
  const marks = colours.map((background, at) => ({
    input: { create: { width: 8, height: 40, channels: 3, background } },
    left: 30 + 20 * at,
    top: 30,
  }));
  const clear = sharp({ create: { width: 100, height: 100, channels: 4, background: '#0000' } });
  const { copy } = await prepare('image', clear.composite(marks).png().toBuffer());
  const preview = await (await kindOf('image')).preview(copy, { width: 50, height: 50 });
  const corner = (await sharp(preview).ensureAlpha().raw().toBuffer()).subarray(0, 4);
  expect([...corner]).toEqual([...Array(3).fill(expect.closeTo(ground, -1)), 255]);
});

it.each([
  ['<rect x="20" y="10" width="100" height="50"/>', '0 0 140 70'],
  ['<rect width="9" height="9"><set attributeName="x" to="500"/></rect>', '0 0 800 600'],
  ['<rect width="99999" height="99999"/>', '0 0 1920 1080'],
])('finds a window for a drawing with no size: %s', async (inside, viewBox) => {
  expect((await prepare('drawing', `<svg>${inside}</svg>`)).text).toContain(`viewBox="${viewBox}"`);
});

it('strips the metadata of pictures inside a drawing or a page', async () => {
  const signed = await EXAMPLES.image('alder');
  for (const [kind, file] of [
    ['drawing', svg(embedded(signed, 'image/png'))],
    ['drawing', svg(embedded(signed, 'application/octet-stream'))],
    ['drawing', svg(embedded(wellFormed(embedded(signed, 'image/png'))))],
    ['page', `<img src="data:image/png;base64,${signed.toString('base64')}">`],
  ]) {
    const picture = Buffer.from(
      /base64,([^"&]+)/.exec((await prepare(kind, file)).text)[1],
      'base64',
    );
    expect([picture.includes('alder'), (await sharp(picture).metadata()).width]).toEqual([
      false,
      300,
    ]);
  }
});

it('gives every image one format, upright, and keeps an animation moving', async () => {
  for (const format of ['jpeg', 'webp', 'avif', 'gif']) {
    const { copy, extension } = await prepare('image', blank(30, 20).toFormat(format).toBuffer());
    expect([extension, (await sharp(copy).metadata()).format]).toEqual([
      format.replace('jpeg', 'jpg'),
      'webp',
    ]);
  }
  const sideways = await prepare(
    'image',
    blank(30, 20).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
  );
  expect(await sharp(sideways.copy).metadata()).toMatchObject({ width: 20, height: 30 });
  const frames = await Promise.all(['alder', 'damson'].map(EXAMPLES.image));
  const moving = await prepare(
    'image',
    sharp(frames, { join: { animated: true } })
      .gif()
      .toBuffer(),
  );
  expect([(await sharp(moving.copy).metadata()).pages, moving.measures.pixels]).toEqual([
    2, 60_000,
  ]);
});

it('says that it cannot show an animated PNG, of which it reads one frame', async () => {
  const still = await EXAMPLES.image('alder');
  // The chunk that announces two frames, with its checksum. It follows the 33 bytes of the header.
  const frames = Buffer.from('000000086163544c0000000200000000f38d9370', 'hex');
  const moving = Buffer.concat([still.subarray(0, 33), frames, still.subarray(33)]);
  expect((await prepare('image', moving)).unshowable).toMatch(/^is an animated PNG/);
  expect((await prepare('image', still)).unshowable).toBeUndefined();
});

it('keeps the lines, code and superscripts of a text', async () => {
  const { copy } = await prepare('text', EXAMPLES.text('alder'));
  expect(copy.toString()).toBe(
    '# Suns\nI am •••, and E = mc².\n\n```js\nconst suns = 1; // <!-- kept -->\n```',
  );
});

it.each([Buffer.from('Été', 'latin1'), Buffer.from('\ufeffÉté', 'utf16le')])(
  'gives voters UTF-8 for a text that Windows saved (%#)',
  async (file) => {
    expect((await prepare('text', file)).copy.toString()).toBe('Été');
  },
);

it('warns of a script that cannot run', async () => {
  expect((await prepare('page', '<script>let (</script>')).warnings).toEqual([
    expect.stringContaining('syntax error'),
  ]);
});

it.each([
  '<link rel="stylesheet" href="art/part.css">',
  '<style>@import "art/part.css";</style>',
  '<p style="background: url(art/part.css)">',
  '<style>/* url(old.png) */ p { content: "url(no.png)"; background: URL( "art/part.css" ) }</style>',
  `<script type="module">import a from './art/part.css'</script>`,
  '<script>fetch(`art/part.css`)</script>',
  `<script>document.body.style.background = 'url("art/part.css")'</script>`,
])('says that a page is one file, and names what lay beside it: %s', async (page) => {
  expect((await prepare('page', `${page}<p>Taken from notes.txt`)).warnings).toEqual([
    expect.stringMatching(/^needs art\/part.css, which voters will not get: a page is one file/),
  ]);
});

it('states a limit as the docs do', () => {
  expect(() => checkFileSize('text', 300 * 1024, 1)).toThrow('is 300 KB, and the limit is 256 KB');
  expect(() => checkFileSize('page', 5 * 2 ** 20, 1)).toThrow('is 5 MB, and the limit is 4 MB');
});

it.each([
  ['drawing', 'Sorry, I cannot draw.', /not an SVG/],
  ['drawing', svg(''), /nothing to draw/],
  ['drawing', svg('<path/>'.repeat(20_000)), /20,001 elements, and the limit is 20,000/],
  ['drawing', svg('<g>'.repeat(5000)), /5,001 levels of nesting/],
  ['drawing', wellFormed('<a>'.repeat(5000) + '</a>'.repeat(5000)), /5,001 levels of nesting/],
  ['drawing', `<!DOCTYPE svg [<!ENTITY a "&a;">]>${svg('&a;')}`, /entities that .* over 20 deep/],
  [
    'drawing',
    `<!DOCTYPE svg [<!ENTITY a "${'&b;'.repeat(9000)}"><!ENTITY b "${'ha'.repeat(9000)}">]>${svg('&a;')}`,
    /entities that stand for over 4 MB/,
  ],
  [
    'drawing',
    svg(
      Array.from(
        { length: 30 },
        (_, at) => `<g id="g${at}">${`<use href="#g${at - 1}"/>`.repeat(2)}</g>`,
      ).join(''),
    ),
    /elements as drawn, and the limit is 500,000/,
  ],
  ['page', Buffer.from('<p>\xc3\x89té</p>', 'latin1'), /not UTF-8/],
  ['text', Buffer.from('Text', 'utf16le'), /not UTF-8/],
  ['text', ' \n<!-- nothing -->', /no text/],
  ['image', svg('<rect width="9" height="9"/>'), /not a PNG, JPEG/],
  ['image', () => blank(9000, 8000).png({ compressionLevel: 1 }).toBuffer(), /72,000,000 pixels/],
  ['image', async () => (await blank(900, 900).jpeg().toBuffer()).subarray(0, 2000), /cut short$/],
  ['voxels', '{"seed": 1}', /not a build file/],
])('refuses a bad %s, naming the cause (%#)', async (kind, made, cause) => {
  const file = Buffer.from(typeof made === 'function' ? await made() : made);
  await expect(prepare(kind, file)).rejects.toThrow(cause);
  if (kind === 'image') await expect((await kindOf(kind)).check(file)).rejects.toThrow(cause);
});

it('loses only one file to a process that dies', async () => {
  const preparer = new Preparer();
  onTestFinished(() => preparer.stop());
  const check = () => preparer.call('check', 'text', Buffer.from('Hello'));
  await check();
  const { child } = preparer.free.at(-1).pool;
  child.kill('SIGSTOP');
  const doomed = check();
  setTimeout(() => child.kill('SIGKILL'), 50);
  await expect(doomed).rejects.toThrow('cannot be read: it crashed');
  expect(await check()).toEqual({ warnings: [] });
});

it.each([
  ['drawing', `Here:\n\`\`\`xml\n<?xml?>${svg('<g/>')}\n\`\`\`\nIt uses <svg> tags.`, svg('<g/>')],
  ['drawing', `<think>${svg('1')}</think>Sure ${svg('2')} Done`, svg('2')],
  ['drawing', 'I cannot.', ''],
  ['page', '```css\np {}\n```\n```html\n<!DOCTYPE html><p>Cut off', '<!DOCTYPE html><p>Cut off'],
])('finds the %s in an answer (%#)', (kind, answer, file) => {
  expect(fileInAnswer(kind, answer)).toBe(file);
});
