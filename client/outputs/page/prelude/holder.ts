import type { Answer, FromPage, ToPage } from '../../../../shared/outputs/frame-messages.ts';

/** What a task has been told, and must be told again if it is repeated. */
export interface Memory {
  answers: [question: string, answer: Answer][];
  randoms: number[];
}

/** All that outlasts a reload. */
interface Kept {
  localStorage?: [string, string][];
  sessionStorage?: [string, string][];
  cookies?: [name: string, { value: string; ends: number }][];
  hash?: string;
  memory?: Memory;
}

export interface Holder {
  /** As it was when the page started. */
  kept: Kept;
  /** Has a part saved once the running script ends, however often it changes meanwhile. */
  keep: <Name extends keyof Kept>(name: Name, read: () => Kept[Name]) => void;
  /** Starts the page again from the storage that it first had. */
  startOver: (memory: Memory) => void;
  tell: (message: FromPage) => void;
  listen: (hear: (message: ToPage) => void) => void;
}

/** A page's line to the document that holds it. Undefined if this page must not run. */
export function meetHolder(): Holder | undefined {
  const USED = 'used';
  // A page's own `var parent` would replace the window's.
  const above = parent;
  let send = (message: FromPage) => above.postMessage(message, '*');
  const tell = (message: FromPage) => send(message);
  if (window.name === USED) {
    // The browser reloaded this frame, and only a new one can be handed the latest storage.
    stop();
    tell({ restart: true });
    return undefined;
  }
  const kept = JSON.parse(window.name || '{}') as Kept;
  const latest: Kept = { ...kept, memory: undefined };
  window.name = USED;
  let name = '';
  Object.defineProperty(window, 'name', {
    get: () => name,
    set: (value) => (name = String(value)),
  });
  document.currentScript?.remove();

  const changes = new Map<string, () => unknown>();
  let isOver = false;
  function save(): void {
    for (const [part, read] of changes) Object.assign(latest, { [part]: read() });
    changes.clear();
    if (!isOver) tell({ kept: JSON.stringify(latest) });
  }
  // Firefox neither tells the holder that a page has gone, nor says who sent its last words.
  const { port1: ours, port2: theirs } = new MessageChannel();
  above.postMessage({ kept: JSON.stringify(latest) } satisfies FromPage, '*', [theirs]);
  addEventListener('pagehide', ({ persisted }) => {
    if (persisted) return;
    send = (message) => ours.postMessage(message);
    tell({ restart: true });
  });

  const listeners: ((message: ToPage) => void)[] = [];
  const hear = (event: MessageEvent<ToPage>) => {
    if (event.source !== above) return;
    event.stopImmediatePropagation();
    for (const listener of listeners) listener(event.data);
  };
  addEventListener('message', hear, true);

  return {
    kept,
    tell,
    listen: (listener) => void listeners.push(listener),
    keep(part, read) {
      if (changes.size === 0) queueMicrotask(save);
      changes.set(part, read);
    },
    startOver(memory) {
      isOver = true;
      tell({ kept: JSON.stringify({ ...kept, memory }), restart: true });
    },
  };
}
