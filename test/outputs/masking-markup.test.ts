import { JSDOM, VirtualConsole } from 'jsdom';
import { expect, it } from 'vitest';
import { blindMarkup, CodeMask } from '../../server/outputs/markup/blinding.ts';
import pages from '../../server/outputs/page/kind.ts';
import { blindScript } from '../../server/outputs/page/scripts.ts';
import { NameMask } from '../../shared/outputs/masking.ts';

const models = [
  'o4-mini-high',
  'kimi-long-thinking',
  'claude-3',
  'gemini-pro',
  'meta-llama/llama-3',
];
const names = new NameMask({ models, others: [] });

const copyOf = async (page, mask = names) =>
  Buffer.from((await pages.prepare(Buffer.from(page), mask)).copy).toString();

/** What the page says once its scripts have run. */
function wordsOf(page) {
  const { window } = new JSDOM(page, {
    runScripts: 'dangerously',
    virtualConsole: new VirtualConsole(),
  });
  window.document.querySelector('button')?.click();
  for (const unseen of window.document.querySelectorAll('script, style')) unseen.remove();
  return window.document.body.textContent.replaceAll('\u2060', '');
}

const running = (script) => `<p id=o>stopped</p><script>${script}</script>`;

it.each([
  [
    `<h1>High Score: <span id="highScore">0</span></h1><script>document.getElementById('highScore').textContent = 7</script>`,
    'High Score: 7',
  ],
  [running(`const speeds = { High: 3 }; o.textContent = 'Speed ' + speeds['High']`), 'Speed 3'],
  [running(`const wins = { Claude: 3 }; o.textContent = wins['Claude']`), '3'],
  [running(`const wins = { 'Claude': 3, 'Kimi': 4 }; o.textContent = wins['Claude']`), '3'],
  [running(`const wins = { claude: 3 }; o.textContent = wins['Claude'.toLowerCase()]`), '3'],
  [running(`o.textContent = JSON.parse('{"Claude": 3}').Claude`), '3'],
  [running(`const who = 'Claude'; o.textContent = /^Claude$/.test(who)`), 'true'],
  [running(`o.textContent = ['ORBIT', 'GEMINI', 'COMET', 'STAR'][1].length`), '6'],
  ['<h1>Taskly AI</h1><footer>© 2025 Taskly AI</footer>', 'Taskly AI© 2025 Taskly AI'],
  [running(`function f() {} o.textContent = 'ran'; if (!o) f() = 1`), 'ran'],
  [running(`o.textContent = 'ran'; let (`), 'stopped'],
  [`<p id=claude-1></p><script>document.getElementById('claude-' + 1).append(2)</script>`, '2'],
  [`<p id=claude></p><button onclick="claude.append(2)"></button>`, '2'],
  [`<p id=o data-who=Kimi></p><script>o.append({ Kimi: 2 }[o.dataset.who])</script>`, '2'],
  [
    `<script type="application/json" id=d>{"Kimi": "a/*b*/"}</script>${running('o.textContent = JSON.parse(d.text).Kimi')}`,
    'a/*b*/',
  ],
])('keeps what %s does', async (page, words) => {
  expect([wordsOf(page), wordsOf(await copyOf(page))]).toEqual([words, words]);
});

it.each([
  [running(`o.textContent = 'made by claude'`), 'made by •••'],
  [
    running(`const line = 'Hi,\\nI\\'m Zorblat, an AI.'; o.innerHTML = line`),
    "Hi,\nI'm •••, an AI.",
  ],
  [running(`const who = 'Claude'; o.textContent = \`by \${who}\``), 'by •••'],
  [running(`const Claude = 1, author = 'Claude'; o.textContent = author + Claude`), '•••1'],
  [running(`function f() {} o.textContent = 'Made by Zorblat'; if (!o) f() = 1`), 'Made by •••'],
  [`<button onclick="this.append('Kimi wins') // Kimi"></button>`, '••• wins'],
  [
    '<footer>Made with ♥ by\n  <a href="#"><b>Zorblat</b></a></footer><p>Zorblat',
    'Made with ♥ by\n  ••••••',
  ],
  ['<p><span>Score</span><span>Built by Quux Labs</span>', 'ScoreBuilt by •••'],
  [
    '<h1>Gem<b>ini</b> Pro</h1><p>© 2025 OpenAI. All rights reserved.',
    '•••© 2025 •••. All rights reserved.',
  ],
  [
    `<button>Kimi</button><script>const b = document.querySelector('button'); b.append(b.textContent === 'Kimi')</script>`,
    '•••true',
  ],
  [
    `<style>.claude-box { top: 0 }</style><p class=claude-box></p><script>document.querySelector('.claude-box').append(2)</script>`,
    '2',
  ],
])('takes the maker out of %s', async (page, words) => {
  const copy = await copyOf(page);
  expect(wordsOf(copy)).toBe(words);
  expect(copy.replace(/Claude = 1|\+ Claude/g, '')).not.toMatch(/claude|kimi|zorblat|quux|openai/i);
});

it.each([
  [
    'module',
    `import a from 'https://example.org/claude-3/a.js'; new URL('kimi.png', import.meta.url)`,
  ],
  ['importmap', '{"imports": {"claude": "https://example.org/*/claude-3.js/*/"}}'],
  ['text/babel', '/** @jsx h */ const a = <a href="//claude.example">/* x */ http://b «Kimi»</a>'],
  ['text/babel', 'const claude: string = "/* made by «Kimi» */";'],
  ['module', '@sealed class Claude {} draw("made by «claude»")'],
  ['x-shader/x-fragment', 'float gemini = 1.0; void main() { x = gemini * 2.0; }'],
  ['', `ctx.fillText("made by «zorblat»", 4, 9); ctx.font = '9px High Tower'`],
])('changes only the words that are shown in a script of type %j', (type, marked) => {
  const code = marked.replace(/[«»]/g, '');
  const { document } = new JSDOM(`<script type="${type}">${code}</script>`).window;
  expect(blindScript(code, type, new CodeMask(document, names)).code).toBe(
    marked.replace(/«[^»]*»/g, '•••'),
  );
});

function blindDrawing(inside) {
  const { window } = new JSDOM(`<svg xmlns="http://www.w3.org/2000/svg">${inside}</svg>`, {
    contentType: 'image/svg+xml',
  });
  blindMarkup(window.document, new CodeMask(window.document, names));
  return window.document.documentElement.innerHTML.replace(/ xmlns="[^"]*"/g, '');
}

it.each([
  ['<?editor by="Kimi"?><text><![CDATA[by Kimi]]></text>', '<text><![CDATA[by •••]]></text>'],
  ['<text>Drawn by <tspan>Zorblat</tspan></text>', '<text>Drawn by <tspan>•••</tspan></text>'],
  [
    '<style><![CDATA[/* Kimi */#kimi-sun{fill:red} a::after{content:"Kimi"}]]></style><g id="kimi-sun"/><use href="#kimi-sun"/>',
    '<style>#n0-x{fill:red} a::after{content:"•••"}</style><g id="n0-x"/><use href="#n0-x"/>',
  ],
  ['<style>[id^=kimi]{font-family:"Gemini Sans"}</style><g id="kimi-sun" class="icon-claude"/>'],
  ['<image href="https://example.org/Claude-3.png"/><g id="o4"/>'],
])('blinds the XML drawing %s', (inside, blind = inside) => {
  expect(blindDrawing(inside)).toBe(blind);
});

it.each([
  '<p>Gem<b title="a > b">ini</b>',
  '<p>Gem<b>ini</b>',
  '<img alt="o4&nbsp;mini">',
  running(`o.append('\\u004bimi wins')`),
  '<p id=kimi-box>',
])("does not skip %s, which the contest's names change", async (page) => {
  const usual = await copyOf(page, new NameMask({ models: [], others: [] }));
  expect([usual === (await copyOf(page)), names.mayAddTo(usual)]).toEqual([false, true]);
});
