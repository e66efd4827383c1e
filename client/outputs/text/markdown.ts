import DOMPurify from 'dompurify';
// Fetched by itself, it would move the bundler's helpers into one more file of every first visit.
import highlighter from 'highlight.js/lib/common';
import { htmlOf } from '../../../shared/outputs/text/markdown.ts';
import { SHOWN_ATTRIBUTES, SHOWN_TAGS } from '../../../shared/outputs/text/tags.ts';

export const setText = (text: string) =>
  DOMPurify.sanitize(htmlOf(text), {
    ALLOWED_TAGS: [...SHOWN_TAGS, 'pre'],
    ALLOWED_ATTR: [...SHOWN_ATTRIBUTES, 'class', 'open'],
    RETURN_DOM_FRAGMENT: true,
  });

export function colourCode(within: Element): void {
  const blocks = within.querySelectorAll<HTMLElement>('pre > code[class^=language-]');
  for (const block of blocks) {
    const known = highlighter.getLanguage(block.className.slice('language-'.length));
    if (known && block.textContent.length < 20_000) highlighter.highlightElement(block);
  }
}
