import { addBackStep } from './back-step.ts';

/** Everything outside an element, except notices, which float above it and must still be heard. */
function surroundingsOf(element: Element): HTMLElement[] {
  const parent = element.parentElement;
  if (!parent || element === document.body) return [];
  const siblings = parent.querySelectorAll<HTMLElement>(':scope > :not([inert], .floating)');
  return [...[...siblings].filter((each) => each !== element), ...surroundingsOf(parent)];
}

/**
 * Has an element cover the screen as a dialog, from where it stands: a frame that is moved in the
 * page loads anew. Escape and Back call `dismiss`. Returns the function that ends it.
 */
export function takeOver(element: HTMLElement, dismiss: () => void): () => Promise<void> {
  const ended = new AbortController();
  const { signal } = ended;
  const [surroundings, top, address] = [surroundingsOf(element), scrollY, location.href];
  const removeBackStep = addBackStep(() => signal.aborted || dismiss());
  const cover = (on: boolean) => {
    for (const each of surroundings) each.inert = on;
    element.toggleAttribute('data-full-screen', on);
    document.documentElement.classList.toggle('taken-over', on);
    for (const [name, value] of Object.entries({ role: 'dialog', 'aria-label': 'Full screen' })) {
      if (on) element.setAttribute(name, value);
      else element.removeAttribute(name);
    }
  };
  cover(true);

  const escape = (event: KeyboardEvent) => {
    const dialog = (event.target as Element).closest('dialog');
    if (event.key !== 'Escape' || (dialog && !dialog.contains(element))) return;
    event.preventDefault();
    dismiss();
  };
  document.addEventListener('keydown', escape, { signal });

  // The browser's own full screen frees a widget from its frame, and hears Escape even while an
  // output has the keyboard. An iPhone has none, and there the window is all that is covered.
  const entering =
    document.fullscreenEnabled && !document.fullscreenElement && !element.closest('dialog')
      ? document.documentElement.requestFullscreen().then(
          () => {
            const left = () => document.fullscreenElement ?? dismiss();
            document.addEventListener('fullscreenchange', left, { signal });
            return true;
          },
          () => false,
        )
      : undefined;

  return async () => {
    ended.abort();
    cover(false);
    // A link may have led to another page.
    if (location.href === address) scrollTo(0, top);
    const leaving = entering?.then((entered) => (entered ? document.exitFullscreen() : undefined));
    await Promise.allSettled([removeBackStep(), leaving]);
  };
}
