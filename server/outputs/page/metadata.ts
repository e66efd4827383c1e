// Empties what a page says about itself. The elements stay, since scripts and selectors count on them.

/** The `meta` elements that change how a page looks, or that its script may change. */
const SHOWN_META = 'meta:is([name=viewport i], [name=color-scheme i], [name=theme-color i])';

const FETCHING = [
  'link:not([rel~=stylesheet i], [as=style i][onload])',
  'base, iframe, frame, embed, object',
].join();

const UNSEEN = 'script[type$="ld+json" i], script[type=speculationrules i], svg desc, svg metadata';

/** The attributes that lead a browser elsewhere, or that hold a `meta` element's words. */
const TELLING = ['href', 'src', 'data', 'imagesrcset', 'http-equiv', 'content'];

export function emptyMetadata(elements: Element[]): void {
  const code = elements.map(({ localName, textContent }) => localName === 'script' && textContent);
  const isTitleRead = /\bdocument\.title\b(?!\s*=[^=])|\(\s*["'`]title["'`]\s*\)/.test(code.join());
  for (const element of elements) {
    // A title inside a drawing is its tooltip.
    const isTitle = element.localName === 'title' && !element.closest('svg');
    if (element.matches(UNSEEN) || (isTitle && !isTitleRead)) element.replaceChildren();
    if (element.localName === 'meta' ? !element.matches(SHOWN_META) : element.matches(FETCHING))
      for (const name of TELLING) element.removeAttribute(name);
  }
}
