import type { Holder } from './holder.ts';

/** Supplies what the sandbox or plain http takes away, and removes what could only throw. */
export function standIn({ kept, keep }: Holder): void {
  // The frame's headers forbid WebRTC, and Chromium ends the whole tab if it is tried even so.
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection', 'caches'])
    Reflect.deleteProperty(window, name);
  Reflect.deleteProperty(Navigator.prototype, 'serviceWorker');

  const randomUUID = () =>
    '10000000-1000-4000-8000-100000000000'.replace(/[018]/g, (digit) => {
      const [byte = 0] = crypto.getRandomValues(new Uint8Array(1));
      return (Number(digit) ^ (byte & (15 >> (Number(digit) / 4)))).toString(16);
    });
  if (!isSecureContext) Object.assign(crypto, { randomUUID });

  // The older way to copy is allowed during a press. Nothing reads what the voter has copied.
  function writeText(text: string): Promise<void> {
    const supply = (event: ClipboardEvent) => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    };
    addEventListener('copy', supply, true);
    const isCopied = document.execCommand('copy');
    removeEventListener('copy', supply, true);
    const refusal = new DOMException('Copying needs a press.', 'NotAllowedError');
    return isCopied ? Promise.resolve() : Promise.reject(refusal);
  }
  Object.defineProperty(navigator, 'clipboard', { value: { writeText }, configurable: true });

  // This document's address has no path or query to change, and trying would throw.
  const keepHash = () => keep('hash', () => location.hash);
  for (const name of ['pushState', 'replaceState'] as const) {
    const change = history[name].bind(history);
    history[name] = (state, unused, address) => {
      const hash = address ? (/#.*/.exec(String(address))?.[0] ?? '') : location.hash;
      change(state, unused, `about:srcdoc${hash}`);
      keepHash();
    };
  }
  addEventListener('hashchange', keepHash);
  addEventListener('pagehide', keepHash);
  if (kept.hash) history.replaceState(null, '', kept.hash);

  // The real full screen would cover the vote buttons, so an element fills the pane instead.
  const FILLING = `[popover=manual][data-fills-pane] { position: fixed !important; inset: 0 !important; margin: 0 !important;
    box-sizing: border-box !important; width: 100% !important; height: 100% !important; max-width: none !important;
    max-height: none !important; transform: none !important; object-fit: contain }
    :where([data-fills-pane]) { padding: 0; border: 0; background: black; color: inherit }`;
  const style = Object.assign(document.createElement('style'), { textContent: FILLING });
  let filling: Element | null = null;
  async function fill(element: Element | null): Promise<void> {
    const changed = element ?? filling;
    if (element) document.head.append(style);
    for (const name of ['popover', 'data-fills-pane'])
      if (filling?.hasAttribute('data-fills-pane')) filling.removeAttribute(name);
    filling = element;
    if (element instanceof HTMLElement && !element.contains(document.body)) {
      element.toggleAttribute('data-fills-pane');
      element.setAttribute('popover', 'manual');
      element.showPopover?.();
    }
    await Promise.resolve();
    changed?.dispatchEvent(new Event('fullscreenchange', { bubbles: true }));
  }
  Element.prototype.requestFullscreen = function () {
    return fill(this);
  };
  document.exitFullscreen = () => fill(null);
  Object.defineProperties(document, {
    fullscreenElement: { get: () => filling },
    fullscreenEnabled: { value: true },
  });
  addEventListener('keydown', ({ key }) => key === 'Escape' && void fill(null), true);
}
