import { withLibraryList } from '../../../shared/outputs/libraries.ts';
import type { NameMask } from '../../../shared/outputs/masking.ts';
import type { OutputKind } from '../kind.ts';
import { namesAHost } from '../libraries/hosts.ts';
import { outsideOf } from '../libraries/in-pages.ts';
import { link, overWrittenSize } from '../libraries/linking.ts';
import { badFile, sourceOf, textOf } from '../limits.ts';
import { blindMarkup, CodeMask, outsideWarning, withBarePictures } from '../markup/blinding.ts';
import { htmlOfPage, isElement, nodesIn, parseMarkup, wordsIn } from '../markup/document.ts';
import { sheetOf } from '../rendering.ts';
import { emptyMetadata } from './metadata.ts';
import { blindScript } from './scripts.ts';

/** Each frame in the sandbox has an origin of its own, so a page cannot reach into one. */
const REACHES_INTO_FRAME = /\.(contentDocument|contentWindow\.document)\b/;

/** Gives the warnings. */
function blind(document: Document, names: NameMask): string[] {
  const elements = nodesIn(document).filter(isElement);
  const warnings: string[] = [];
  emptyMetadata(elements);
  const mask = new CodeMask(document, names);
  for (const script of elements.filter(({ localName }) => localName === 'script')) {
    // A browser ignores whatever is written in a script that has an address.
    const written = script.hasAttribute('src') ? '' : script.textContent;
    const blinded = blindScript(written, script.getAttribute('type') ?? '', mask);
    if (blinded === undefined) warnings.push('has a script with a syntax error, which cannot run');
    script.textContent = blinded?.code ?? '';
  }
  const framed = elements.flatMap((element) => {
    const source = element.getAttribute('srcdoc');
    element.removeAttribute('srcdoc');
    return source ? { element, inner: parseMarkup(source) } : [];
  });
  blindMarkup(document, mask);
  for (const { element, inner } of framed) {
    warnings.push(...blind(inner, names));
    element.setAttribute('srcdoc', htmlOfPage(inner));
  }
  return warnings;
}

export default {
  needs(original) {
    const source = sourceOf(original);
    return namesAHost(source) ? outsideOf(parseMarkup(source)).needs : undefined;
  },

  async prepare(original, names, _wordRules, fetched) {
    const source = sourceOf(original);
    if (!/<[a-z]/i.test(source)) throw badFile('is not an HTML page');
    const document = parseMarkup(source);
    const elements = nodesIn(document).filter(isElement).length;

    // Addresses go first, or a mask could take part of one for a name.
    const { needs, rewrite } = outsideOf(document);
    const linked = fetched ?? (await link(needs));
    rewrite(linked.replacements);
    const warnings = new Set(blind(document, names));
    const copy = await withBarePictures(htmlOfPage(document));
    const usesFrame = document.querySelector('iframe') && REACHES_INTO_FRAME.test(copy);
    return {
      copy: Buffer.from(withLibraryList(copy, linked.libraries)),
      measures: { elements, length: wordsIn(document).join(' ').length },
      warnings: [
        ...outsideWarning(linked.losses.local, 'which voters will not get: a page is one file'),
        ...outsideWarning(linked.losses.outside, 'which voters will not get'),
        ...linked.warnings,
        ...warnings,
      ],
      beside: linked.losses.local,
      unshowable: usesFrame
        ? 'writes into a frame, which the sandbox for pages does not allow'
        : (linked.unshowable ?? overWrittenSize(copy, linked.libraries)),
    };
  },

  /** A server has no browser to run the page in, so the preview shows its words. */
  preview: (copy, size) => sheetOf(wordsIn(parseMarkup(textOf(copy))), size),
} satisfies OutputKind;
