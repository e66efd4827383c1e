import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { openArena } from '../support/arena.ts';
import { DESKTOP, openPage, pressButton } from '../support/browser.ts';
import { describeWith } from '../support/programs.ts';
import { importKinds } from './examples.ts';

/** Notes every connection and packet that reaches one port of this machine. */
async function listen() {
  const heard = [];
  const tcp = createServer((socket) => {
    heard.push('a connection');
    socket
      .on('error', () => undefined)
      .once('data', (data) => {
        heard.push(String(data).split('\r')[0]);
        socket.end('HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<body>');
      });
  }).listen(0, '127.0.0.1');
  await once(tcp, 'listening');
  const udp = createSocket('udp4').on('message', () => heard.push('a packet'));
  await once(udp.bind(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void [tcp.close(), udp.close()]);
  return {
    heard,
    url: `http://127.0.0.1:${tcp.address().port}`,
    stun: `stun:127.0.0.1:${udp.address().port}`,
  };
}

/** Each makes its tags in script, since the import would take them out of the markup. */
const escapes = ({ url, stun }) => {
  const add = (tag, properties) =>
    `document.body.appendChild(Object.assign(document.createElement('${tag}'), ${JSON.stringify(properties)}))`;
  const call = `{ const peer = new RTCPeerConnection({ iceServers: [{ urls: '${stun}' }] });
    peer.createDataChannel('x'); peer.setLocalDescription(); }`;
  return {
    fetch: `fetch('${url}/fetch', { mode: 'no-cors' })`,
    beacon: `navigator.sendBeacon('${url}/beacon')`,
    socket: `new WebSocket('${url.replace('http', 'ws')}/socket')`,
    worker: `new Worker(URL.createObjectURL(new Blob(["fetch('${url}/worker')"])))`,
    image: add('img', { src: `${url}/image` }),
    script: add('script', { src: `${url}/script` }),
    style: add('style', { textContent: `body { background: url(${url}/style) }` }),
    frame: add('iframe', { src: `${url}/frame` }),
    ...Object.fromEntries(
      ['preconnect', 'prefetch', 'stylesheet'].map((rel) => [
        rel,
        add('link', { rel, href: `${url}/${rel}` }),
      ]),
    ),
    call,
    nestedCall: add('iframe', { srcdoc: `<script>${call}</script>` }).replace('</', '<\\/'),
    popup: `open('${url}/popup')`,
    top: `top.location = '${url}/top'`,
    parent: `parent.location = '${url}/parent'`,
    form: `${add('form', { action: `${url}/form` })}.submit()`,
  };
};

const tries = (attempts) => attempts.map((attempt) => `try { ${attempt} } catch {}`).join('\n');

async function show(fileOf, kind = 'page') {
  const arena = await openArena();
  await importKinds(arena, [kind], { fileOf: () => fileOf });
  const { page, context } = await openPage({ whole: true, ...DESKTOP, reducedMotion: 'reduce' });
  await page.goto(arena.url);
  await page.locator('[data-drawn]').nth(1).waitFor();
  const inner = page.locator('output-frame').first().frameLocator('iframe').frameLocator('iframe');
  const ballots = () =>
    arena.query(
      `select from ballots where contest_id in (select id from editions where origin = 'import')`,
    );
  return { arena, page, context, inner, ballots };
}

describeWith(['chromium'], 'a hostile output', () => {
  it('reaches no server, by any request or by leaving its frame, where a plain page does', async () => {
    const listener = await listen();
    const { top, parent, form, popup, ...requests } = escapes(listener);
    delete requests.nestedCall;
    const leaving = {
      location: `location = '${listener.url}/location'`,
      refresh: `document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'refresh', content: '0;url=${listener.url}/refresh' }))`,
      link: `Object.assign(document.createElement('a'), { href: '${listener.url}/link', ping: '${listener.url}/ping' }).click()`,
    };
    const buttons = Object.entries({
      ...leaving,
      all: tries([...Object.values(requests), top, parent, popup, form]),
    }).map(
      ([name, code]) =>
        `<button id="${name}">${name}</button><script>document.getElementById('${name}').onclick = () => { ${code} }</script>`,
    );
    const { page, context, inner } = await show(buttons.join(''));
    for (const name of ['all', ...Object.keys(leaving)]) {
      // Only a page that has run for a while is put back after it tries to leave.
      await page.waitForTimeout(1200);
      await inner.getByRole('button', { name }).focus();
      await page.keyboard.press('Enter');
    }
    await page.waitForTimeout(1500);
    expect([listener.heard, context.pages().length]).toEqual([[], 1]);

    // The same attempts do arrive from a page with no sandbox, so the silence above means something.
    const control = await context.newPage();
    await control.goto(listener.url);
    await control.evaluate(tries(Object.values(requests)));
    await expect
      .poll(() => listener.heard.join())
      .toMatch(/^(?=.*\/fetch)(?=.*\/socket)(?=.*\/frame)(?=.*a packet)/);
  });

  it('sends no packet from a frame of its own, in which WebRTC has not been taken away', async () => {
    const listener = await listen();
    const { page, inner } = await show(
      `<button>Call</button><script>document.querySelector('button').onclick = () => { ${escapes(listener).nestedCall} }</script>`,
    );
    await inner.getByRole('button').focus();
    // The browser may end the tab instead, and then the press is never answered.
    page.keyboard.press('Enter').catch(() => undefined);
    await delay(3000);
    expect(listener.heard).toEqual([]);
  });

  it("reads nothing of the arena's, and presses no vote, by script or through the voter's keys", async () => {
    const probes = [
      'top.localStorage.length',
      `Object.getOwnPropertyDescriptor(Document.prototype, 'cookie').get.call(document)`,
      'indexedDB.open("x")',
      'top.document.body',
      'parent.document.body',
      `top.document.querySelector('.pick').click()`,
    ];
    const { page, inner, ballots } = await show(`<input autofocus><p id="told"></p><script>
      const reached = [${probes.map((probe) => `() => ${probe}`)}].filter((probe) => { try { probe(); return true; } catch {} });
      told.textContent = 'Origin ' + origin + ', reached ' + reached.length + ', stored ' + Object.keys(localStorage).length;
      document.querySelector('input').oninput = () => top.focus();
    </script>`);
    await inner.getByText('Origin null, reached 0, stored 0').waitFor();
    await inner.getByRole('textbox').focus();
    await page.keyboard.type('a banana', { delay: 100 });
    await page.locator('h1').first().click();
    await page.keyboard.press('a');
    await pressButton(page, 'Pick B');
    await page.getByText('Counted.').waitFor();
    expect([
      (await ballots()).length,
      await page.locator('[data-picked].corner').getAttribute('data-side'),
    ]).toEqual([1, 'b']);
  });

  it.each(['page', 'drawing', 'text'])(
    'is inert as a %s opened by its own address, and in its pane',
    async (kind) => {
      const listener = await listen();
      const file = `<svg viewBox="0 0 9 9"><style>@import url(${listener.url}/sheet); rect { fill: url(${listener.url}/paint) }</style>
      <rect width="9" height="9"/><image href="${listener.url}/image"/><script>location = '${listener.url}/left'</script></svg>
      <meta http-equiv="refresh" content="0;url=${listener.url}/refresh"><img src="${listener.url}/img" onerror="alert(1)">\n\n![A](${listener.url}/picture) [B](${listener.url}/link)`;
      const { arena, page, context } = await show(file, kind);
      const [{ id }] = (await arena.read('/edition')).fights;
      expect(await page.locator('text-view :is(a, img, svg, meta)').count()).toBe(0);
      await importKinds(arena, ['voxels']);
      const { original, copy } = (await arena.send('GET', `/data/fights/${id}.json`)).body.builds.a;
      const tab = await context.newPage();
      for (const { url } of [original, copy]) {
        await tab.goto(arena.url + url);
        expect(
          await tab.evaluate('[origin, document.querySelectorAll("svg, img").length]'),
        ).toEqual(['null', 0]);
      }
      expect(listener.heard).toEqual([]);
    },
  );
});
