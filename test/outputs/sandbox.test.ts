import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { openArena } from '../support/arena.ts';
import { DESKTOP, openPage, pressButton } from '../support/browser.ts';
import { openFirefox } from '../support/other-browsers.ts';
import { describeWith } from '../support/programs.ts';
import { importKinds } from './examples.ts';
import { ASKING_PAGES } from './questions.ts';

/** A browser trusts 127.0.0.1 as it does https, and does not trust this name for it. */
const LAN = 'arena.test';

/** Opens an arena on plain http with a fight for each pair of pages. `open` shows one of them. */
async function arenaOf(pairs) {
  const arena = await openArena();
  const files = pairs.flat();
  await importKinds(arena, Array(pairs.length).fill('page'), { fileOf: () => files.shift() });
  const { fights } = await arena.read('/edition');
  const flags = [`--host-resolver-rules=MAP ${LAN} 127.0.0.1`];
  const { page, context, errors } = await openPage({ ...DESKTOP, flags, reducedMotion: 'reduce' });
  // Reading a frame counts as a press in it, so a page that must stay unpressed reports by message.
  await context.addInitScript(`if (self === top) {
    globalThis.told = [];
    addEventListener('message', ({ data }) => data.told && told.push(data.told));
  }`);
  const holders = [0, 1].map((at) => page.locator('output-frame').nth(at).frameLocator('iframe'));
  const panes = holders.map((holder) => ({
    page: holder.frameLocator('iframe'),
    dialog: holder.getByRole('alertdialog'),
    async answer(words, button = 'OK', typed = undefined) {
      await this.dialog.getByText(words).waitFor();
      if (typed) await this.dialog.getByRole('textbox').fill(typed);
      await this.dialog.getByRole('button', { name: button }).click();
    },
  }));
  async function open(at, path = `/fights/${fights[at].id}`) {
    await page.goto(arena.url.replace('127.0.0.1', LAN) + path);
    await page.locator('[data-drawn]').nth(1).waitFor();
  }
  return { page, panes, errors, open, told: () => page.evaluate('told') };
}

const fixture = (model) => readFileSync(`test/fixtures/outputs/dialogs/${model}/list.html`, 'utf8');
const twice = (html) => [html, html];
const TELL = `<script>const tell = (told) => top.postMessage({ told }, '*')</script>`;

/** A button for each piece of code, and a line for what they log. */
const bench = (buttons, script = '') => `<!doctype html><p id="out"></p>
  ${Object.keys(buttons)
    .map((name) => `<button id="${name}">${name}</button>`)
    .join('')}
  <script>
    const log = (...words) => out.append(words.join(' ') + ';');
    ${script}
    ${Object.entries(buttons)
      .map(
        ([name, code]) =>
          `document.getElementById('${name}').addEventListener('click', async (event) => { out.textContent = ''; ${code} });`,
      )
      .join('\n')}
  </script>`;

const press = (pane, name) => pane.page.getByRole('button', { name, exact: true }).click();
const logOf = (pane) => expect.poll(() => pane.page.locator('#out').textContent());

const ASKING = bench(
  {
    both: `alert('<b>Hello</b>'); log(prompt('First?', 'preset'), confirm('Second?'), event.target.id)`,
    guess: `const secret = Math.floor(Math.random() * 1e9); log(prompt('Type ' + secret) == secret)`,
    timer: `setTimeout(() => log(confirm('Later?')))`,
    awaited: `await new Promise((done) => setTimeout(done, 20)); log(prompt('Awaited?'))`,
    caught: `try { log(confirm('Caught?')) } catch { alert('Failed') }`,
    game: `isOver = false; requestAnimationFrame(frame)`,
    nag: `let count = 0; const loop = setInterval(() => { log(++count); alert('Hit ' + count); if (count === 2) clearInterval(loop) })`,
    endless: `for (;;) alert('Again')`,
  },
  `let isOver, frames = 0;
  function frame() { if (!isOver) gameOver(7) }
  function gameOver(score) { isOver = true; log(score, prompt('Your name?')) }
  document.body.insertAdjacentHTML('beforeend', '<form onsubmit="log(1)"><button onclick="return confirm(1)">send</button></form>');`,
);

const ASKING_AT_ONCE = `<!doctype html><p id="out"></p><script>
  localStorage.visits = +(localStorage.visits ?? 0) + 1;
  alert('Welcome');
  const who = prompt('Who?');
  out.append(who + ' ' + localStorage.visits);
</script>`;

const KEEPING = bench(
  {
    save: `localStorage.setItem('a', 1); localStorage.b = 2; sessionStorage.setItem('c', 3); name = 'mine';
      document.cookie = 'd=4; path=/'; document.cookie = 'e=5'; document.cookie = 'e=; max-age=0';
      history.pushState({}, '', location.pathname + '?x#f'); location.reload()`,
    lose: `localStorage.b = 6; log('last scene'); alert('Game over'); location.reload()`,
    leave: `localStorage.b = 7; location.href = 'about:blank'`,
    flood: `try { localStorage.big = 'x'.repeat(6e6) } catch (error) { log(error.name) }`,
    ids: `log(isSecureContext, /^[\\da-f]{8}-[\\da-f]{4}-4[\\da-f]{3}-[89ab][\\da-f]{3}-[\\da-f]{12}$/.test(crypto.randomUUID()), crypto.randomUUID() === crypto.randomUUID())`,
    copy: `await navigator.clipboard.writeText('copied words'); log('copied')`,
    fill: `await out.requestFullscreen(); log(out.offsetWidth === innerWidth, out.offsetHeight === innerHeight); document.exitFullscreen()`,
  },
  `log(JSON.stringify([localStorage, sessionStorage]), document.cookie, location.hash)`,
).replace('</p>', '</p><input>');

const RELOADING = `<!doctype html><p id="out"></p><script>
  if ((localStorage.starts = +(localStorage.starts ?? 0) + 1) < 4) location.reload();
  else out.append(localStorage.starts);
</script>`;

const POLITE = `<!doctype html>${TELL}<body style="margin: 0"><div id="above" style="height: 3000px"></div><input id="field" autofocus><script>
  addEventListener('mousedown', (event) => event.preventDefault());
  addEventListener('keydown', ({ key }) => key.length === 1 && tell(key));
  addEventListener('focus', () => tell('focus'));
  addEventListener('message', () => {
    field.focus(); window.focus(); field.scrollIntoView();
    const isScrolled = scrollY > 2000;
    location.hash = 'above';
    setTimeout(() => tell('scrolled ' + isScrolled), 300);
  });
</script>`;

/** Neither of these ways to the keyboard goes through anything that the prelude replaces. */
const GRABBING = `<!doctype html>${TELL}<dialog><input></dialog><script>
  const box = document.querySelector('dialog');
  addEventListener('keydown', ({ key }) => tell(key));
  addEventListener('message', () => setInterval(() => { parent.focus(); box.close(); box.showModal(); tell('grab') }, 20), { once: true });
</script>`;

const LONG = `<!doctype html><p id="out"></p><div style="height: 5000px"></div><script>
  out.append(prompt('Who?', 'Nobody'));
</script>`;
const LONG_INSIDE = `<!doctype html><body style="overflow: hidden; margin: 0">
  <main style="height: 100vh; overflow: auto"><div style="height: 5000px"></div></main>`;

describeWith(['chromium'], 'a page in its sandbox', () => {
  it("shows its dialogs in its pane, and gets the voter's answers", async () => {
    const pairs = [[fixture('alder'), fixture('birch')], twice(ASKING), twice(ASKING_AT_ONCE)];
    const { page, panes, errors, open } = await arenaOf(pairs);
    await open(0);
    const isFirst = (await panes[0].page.getByRole('button').textContent()) === 'Add';
    const [list, game] = isFirst ? panes : panes.toReversed();
    await press(game, 'Play');
    await press(list, 'Add');
    await list.dialog.getByText('Name of the item?').waitFor();
    await page.keyboard.type('Milk\n');
    await list.page.getByText('Milk').waitFor();
    await pressButton(page, 'Pick A');
    await page.getByText('Counted.').waitFor();
    await game.answer('You won');

    await open(1);
    const [pane] = panes;
    await press(pane, 'both');
    await pane.answer('<b>Hello</b>');
    await pane.answer('First?');
    await pane.answer('Second?', 'Cancel');
    await logOf(pane).toBe('preset false both;');
    await press(pane, 'guess');
    const [secret] = /\d+/.exec(await pane.dialog.getByText(/Type/).textContent());
    await pane.answer(secret, 'OK', secret);
    await logOf(pane).toBe('true;');
    for (const [button, words, typed, logged] of [
      ['timer', 'Later?', '', 'true;'],
      ['awaited', 'Awaited?', 'yes', 'yes;'],
      ['game', 'Your name?', 'Ada', '7 Ada;'],
      ['caught', 'Caught?', '', 'true;'],
      ['send', '1', '', 'true;1;'],
    ]) {
      await press(pane, button);
      await pane.answer(words, 'OK', typed);
      await logOf(pane).toBe(logged);
    }
    await press(pane, 'nag');
    await pane.dialog.waitFor();
    await logOf(pane).toBe('1;');
    await pane.answer('Hit 1');
    await pane.answer('Hit 2');
    await press(pane, 'endless');
    await pane.answer('Again');
    await pane.dialog.waitFor({ state: 'hidden' });

    await open(2);
    await pane.answer('Welcome');
    await pane.answer('Who?', 'OK', 'Ada');
    await logOf(pane).toBe('Ada 1');
    expect([await pane.dialog.count(), errors]).toEqual([0, []]);
  });

  it('does only once what comes before a question', async () => {
    const pages = Object.values(ASKING_PAGES);
    const sources = pages.map(({ source }, at) => `${source}<hr id="page-${at}">`);
    const pairs = sources.flatMap((source, at) =>
      at % 2 ? [] : [[source, sources[at + 1] ?? '<hr>']],
    );
    const { panes, errors, open } = await arenaOf(pairs);
    for (const [at, { visit, shown }] of pages.entries()) {
      if (at % 2 === 0) await open(at / 2);
      const pane =
        panes[(await panes[0].page.locator('hr').getAttribute('id')) === `page-${at}` ? 0 : 1];
      for (const [words, button, typed] of visit)
        await (button ? pane.answer(words, button, typed) : press(pane, words));
      await logOf(pane).toBe(shown);
    }
    expect(errors).toEqual([]);
  });

  it('keeps its own storage over a reload, and has what plain http takes away', async () => {
    const { page, panes, open } = await arenaOf([twice(KEEPING), twice(RELOADING)]);
    const [pane, rival] = panes;
    const stored = (b) => `[{"a":"1","b":"${b}"},{"c":"3"}] d=4 #f;`;
    await open(0);
    await press(pane, 'save');
    await logOf(pane).toBe(stored(2));
    await press(pane, 'lose');
    await pane.dialog.waitFor();
    await logOf(pane).toBe('last scene;');
    await pane.answer('Game over');
    await logOf(pane).toBe(stored(6));
    expect(await pane.page.locator('html').evaluate(() => document.hasFocus())).toBe(true);
    await press(pane, 'leave');
    await logOf(pane).toBe(stored(7));
    await rival.page
      .locator('body')
      .evaluate(() => ((globalThis.out.textContent = ''), location.reload()));
    await logOf(rival).toBe('[{},{}]  ;');
    for (const [button, logged] of [
      ['flood', 'QuotaExceededError;'],
      ['ids', 'false true false;'],
      ['fill', 'true true;'],
      ['copy', 'copied;'],
    ]) {
      await press(pane, button);
      await logOf(pane).toBe(logged);
    }
    await rival.page.getByRole('textbox').press('Control+v');
    expect(await rival.page.getByRole('textbox').inputValue()).toBe('copied words');
    expect(await page.evaluate('document.fullscreenElement')).toBeNull();

    await open(1);
    await logOf(pane).toBe('4');
  });

  it('gets the keyboard from a click or Tab, and in no other way', async () => {
    const { page, panes, open, told } = await arenaOf([twice(POLITE), twice(GRABBING)]);
    const focused = () => page.evaluate('[document.activeElement.localName, scrollY]');
    /** Sets both pages going while the voter writes far below them. Returns where the voter is. */
    async function provoke() {
      await page.evaluate(
        `document.body.appendChild(document.createElement('textarea')).style.marginTop = '3000px'`,
      );
      await page.locator('textarea').click();
      const place = await focused();
      await page.evaluate(`Array.from(frames, (holder) => holder[0].postMessage('go', '*'))`);
      return place;
    }
    async function expectKeys(key) {
      await expect.poll(told).toContain('focus');
      // The site would have taken the keyboard back by now.
      await page.waitForTimeout(300);
      await page.keyboard.press(key);
      await expect.poll(told).toContain(key);
    }
    await open(0);
    const place = await provoke();
    await expect.poll(told).toEqual(['scrolled true', 'scrolled true']);
    expect(await focused()).toEqual(place);
    await page.locator('output-frame').first().click();
    await expectKeys('x');

    await open(0);
    while ((await focused())[0] !== 'iframe') await page.keyboard.press('Tab');
    await expectKeys('y');

    await open(1);
    const before = await provoke();
    await expect
      .poll(() => page.evaluate('Array.from(frames, (holder) => holder.length)'))
      .toEqual([0, 0]);
    await expect.poll(focused).toEqual(before);
    await page.keyboard.type('secret');
    expect([await page.locator('textarea').inputValue(), [...new Set(await told())]]).toEqual([
      'secret',
      ['grab'],
    ]);
    await page.evaluate('scrollTo(0, 0)');
    await panes[0].answer('keeps taking the keyboard');
    await panes[0].page.locator('dialog').waitFor({ state: 'attached' });
  });

  it('waits for nobody on the overlay, and is scrolled as far as the reading has come', async () => {
    const { page, panes, open } = await arenaOf([[LONG, LONG_INSIDE]]);
    await open(0, '/overlay');
    const shareOf = (root) => {
      const view = root.querySelector('main') ?? root;
      return (view.scrollTop / (view.scrollHeight - view.clientHeight)).toFixed(2);
    };
    // The overlay's own pace is taken away, so that the pages can be measured standing still.
    await page.locator('fight-pair').evaluate(({ viewing: { reading } }) => {
      reading.value = 0.75;
      Object.defineProperty(reading, 'value', { get: () => 0.75, set: () => undefined });
    });
    const inPanes = (read) => () =>
      Promise.all(panes.map((pane) => pane.page.locator('html').evaluate(read)));
    await expect.poll(inPanes((root) => root.innerText.trim())).toContain('Nobody');
    await expect.poll(inPanes(shareOf)).toEqual(['0.75', '0.75']);
    const [width, other] = await inPanes(() => globalThis.innerWidth)();
    expect(width).toBe(other);
  });
});

describeWith(['firefox-esr', 'Xvfb'], 'a page in Firefox', () => {
  it('comes back from a reload with its hash, and with what it saved as it left', async () => {
    const arena = await openArena();
    const file = `<!doctype html>${TELL}<script>
      addEventListener('pagehide', () => (localStorage.last = 'words'));
      if (location.hash) setInterval(() => tell(localStorage.last + location.hash), 100);
      else { history.pushState(null, '', '#end'); location.reload(); }
    </script>`;
    await importKinds(arena, ['page'], { fileOf: () => file });
    const browser = await openFirefox();
    await browser.goto(arena.url);
    await browser.evaluate(`addEventListener('message', ({ data }) => (self.told ??= data.told))`);
    await expect.poll(() => browser.evaluate('self.told')).toBe('words#end');
  });
});
