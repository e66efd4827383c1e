import {
  SANDBOX,
  type Answer,
  type Dialog,
  type FromHolder,
  type FromPage,
  type ToHolder,
  type ToPage,
} from '../../../shared/outputs/frame-messages.ts';

/**
 * Holds what must outlast a page's reload or be out of its reach: its storage, its dialogs, and
 * whether a voter pressed it. This runs in the browser, as text, so it can use nothing else here.
 */
function hold(sandbox: string): void {
  const LIMITS = { kept: 16_000_000, dialogs: 20, message: 5000, grabs: 3 };
  const UNATTENDED_DIALOG_MS = 3000;
  const find = (selector: string) => document.querySelector(selector) as HTMLElement;
  const [box, words, cancel, ok] = [find('form'), find('p'), find('#cancel'), find('#ok')];
  const field = find('input') as HTMLInputElement;
  const dialogs: Dialog[] = [];
  let shown: NonNullable<ToHolder['show']>;
  let frame: HTMLIFrameElement | undefined;
  let [kept, grabs, startedAt, hastyStarts] = ['', 0, 0, 0];
  let [isRunning, isScripted, mustRestart] = [false, false, false];
  let restartTimer: number | undefined;

  const tellSite = (message: FromHolder) => parent.postMessage(message, '*');
  const tellPage = (message: ToPage | object) => frame?.contentWindow?.postMessage(message, '*');

  function start(): void {
    const hadKeyboard = isScripted && document.hasFocus();
    let loads = 0;
    [startedAt, isRunning, mustRestart] = [Date.now(), false, false];
    // WebKit would leave the keyboard with the frame that is removed, and so with nobody.
    if (hadKeyboard) window.focus();
    frame?.remove();
    frame = document.createElement('iframe');
    // A frame's name is the one thing that its first script can read without waiting.
    Object.assign(frame, { title: shown.title, name: kept, srcdoc: shown.page });
    frame.setAttribute('sandbox', sandbox);
    // A second load means that the page reloaded or tried to leave.
    frame.onload = () => ++loads > 1 && restart();
    document.body.prepend(frame);
    if (hadKeyboard) frame.focus({ preventScroll: true });
  }

  /** A page that reloads as soon as it starts waits longer each time. */
  function restart(): void {
    mustRestart = true;
    if (dialogs.length > 0) return;
    clearTimeout(restartTimer);
    restartTimer = window.setTimeout(
      () => {
        if (dialogs.length > 0) return;
        hastyStarts = Date.now() - startedAt < 1000 + 50 * hastyStarts ? hastyStarts + 1 : 0;
        start();
      },
      50 * (hastyStarts + 1),
    );
  }

  function showDialog(): void {
    const [dialog] = dialogs;
    const hadKeyboard = document.hasFocus() && grabs < LIMITS.grabs;
    box.hidden = !dialog;
    frame?.toggleAttribute('inert', !!dialog);
    if (!dialog) {
      if (hadKeyboard) frame?.contentWindow?.focus();
      return;
    }
    // A phone shrinks a page that is laid out at a desktop's width.
    box.style.setProperty('--zoom', String(Math.max(1, innerWidth / screen.width)));
    words.textContent = dialog.message;
    field.value = dialog.preset;
    field.hidden = dialog.kind !== 'prompt';
    cancel.hidden = dialog.kind === 'alert';
    if (shown.unattended) setTimeout(() => answer(field.value), UNATTENDED_DIALOG_MS);
    else if (hadKeyboard) (field.hidden ? ok : field).focus({ preventScroll: true });
    if (document.activeElement === field) field.select();
  }

  function addDialog({ kind, message, preset }: Dialog): void {
    const cut = (text: string) => String(text).slice(0, LIMITS.message);
    if (dialogs.length >= LIMITS.dialogs) dialogs.pop();
    if (dialogs.push({ kind, message: cut(message), preset: cut(preset) }) === 1) showDialog();
  }

  function answer(given: Answer): void {
    const answered = dialogs.shift();
    grabs = 0;
    showDialog();
    if (mustRestart) restart();
    else if (answered?.kind !== 'alert') tellPage({ answer: given });
    else if (dialogs.length === 0) tellPage({ resume: true });
  }

  /** A press inside the page activates this document too, and no script can do that. */
  function judgeKeyboard(): void {
    // A browser too old to say leaves only the page's own good manners.
    const isInvited = !isScripted || (navigator.userActivation?.isActive ?? true);
    grabs = isInvited ? 0 : grabs + 1;
    tellSite(isInvited ? 'invited' : 'uninvited');
    if (grabs !== LIMITS.grabs) return;
    frame?.remove();
    mustRestart = true;
    const message = 'This page keeps taking the keyboard, so it was stopped. OK starts it again.';
    addDialog({ kind: 'alert', message, preset: '' });
  }

  function hearPage(said: FromPage): void {
    if (typeof said.kept === 'string' && said.kept.length <= LIMITS.kept)
      [kept, isScripted] = [said.kept, true];
    if (said.dialog) addDialog(said.dialog);
    if (said.restart) restart();
    if (said.tabbed) tellSite('tabbed');
    if (isRunning) return;
    isRunning = true;
    tellSite('running');
  }

  function hearSite(said: ToHolder): void {
    if (said.show) {
      shown = said.show;
      document.body.classList.toggle('unattended', shown.unattended);
      box.toggleAttribute('inert', shown.unattended);
      start();
    }
    if (said.news) tellPage(said.news);
    if (said.reading !== undefined && isScripted) tellPage({ reading: said.reading });
    if (said.keyboard === 'asked') judgeKeyboard();
    if (said.keyboard === 'returned') frame?.contentWindow?.focus();
  }

  addEventListener('message', ({ source, data, ports: [port] }) => {
    if (source === parent) return hearSite(data as ToHolder);
    const sender = frame;
    if (!source || source !== sender?.contentWindow) return;
    hearPage(Object(data) as FromPage);
    if (port)
      port.onmessage = (last) => sender === frame && hearPage(Object(last.data) as FromPage);
  });
  box.onsubmit = (event) => {
    event.preventDefault();
    answer(field.value);
  };
  cancel.onclick = () => answer(null);
  box.onkeydown = (event) => {
    // A key that was held down for a game must not dismiss its last message.
    if (event.repeat && (event.key === 'Enter' || event.target !== field)) event.preventDefault();
    else if (event.key === 'Escape') answer(null);
  };
  tellSite('ready');
}

const STYLE = `
html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0 }
[hidden] { display: none !important }
form { position: fixed; inset: 0; display: flex; padding: 8px; background: #0004; font: calc(16px * var(--zoom))/1.35 system-ui, sans-serif }
.unattended form { font-size: max(16px, 4vmin) }
[role] { display: flex; flex-direction: column; gap: .6em; box-sizing: border-box; width: 24em; max-width: 100%; max-height: 100%;
  margin: 0 auto auto; padding: .8em 1em; border-radius: .6em; background: white; color: #111; box-shadow: 0 2px 16px #0008 }
p { margin: 0; overflow: auto; overflow-wrap: anywhere; white-space: pre-wrap }
input, button { padding: .45em .6em; border: 1px solid #767676; border-radius: .4em; font: inherit }
footer { display: flex; justify-content: end; gap: .6em }
button { min-width: 5em; background: white; color: inherit; cursor: pointer }
#ok { border-color: #0b57d0; background: #0b57d0; color: white }`;

export const HOLDER = `<!doctype html><html lang="en"><title>Output</title>
<style>${STYLE}</style>
<body>
<form hidden><div role="alertdialog" aria-labelledby="words">
  <p id="words"></p><input aria-labelledby="words" autocomplete="off">
  <footer><button id="cancel" type="button">Cancel</button><button id="ok">OK</button></footer>
</div></form>
<script>(${hold.toString()})('${SANDBOX}')</script>`;
