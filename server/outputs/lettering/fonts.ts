// A server may have no font of its own, so it brings these. Each is read when it is first needed.
import { createRequire } from 'node:module';
import { openSync, type Font, type Glyph } from 'fontkit';

const require = createRequire(import.meta.url);

/** The one font that the renderer is given. */
export const FONT_FILE = require.resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf');
export const FAMILY = 'DejaVu Sans';

function lazily(open: () => Font): () => Font {
  let font: Font | undefined;
  return () => (font ??= open());
}

const opened = (file: string) => openSync(file) as Font;

interface GlyphCache {
  _glyphs: Record<number, Glyph | undefined>;
  _getBaseGlyph(id: number): Glyph | undefined;
}

const main = lazily(() => opened(FONT_FILE));
const hanAndKana = lazily(() =>
  opened(require.resolve('@librescore/fonts/SourceHanSansCN.min.woff2')),
);
const hangul = lazily(() => opened(require.resolve('@librescore/fonts/SourceHanSansKR.min.woff2')));
const emoji = lazily(() => {
  const font = opened(require.resolve('twemoji-colr-font/twemoji.woff2')) as Font & GlyphCache;
  // From a WOFF2 file, fontkit gives a layer only the first time, and emoji share their layers.
  const read = font._getBaseGlyph.bind(font);
  font._getBaseGlyph = (id) => read(id) ?? font._glyphs[id];
  return font;
});

const GRAPHEMES = new Intl.Segmenter();
export const charactersOf = (text: string) =>
  Array.from(GRAPHEMES.segment(text), ({ segment }) => segment);

const has = (font: Font, character: string) =>
  font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0);

/** The font for a character that the main one lacks, or has without its colours. */
function otherFontOf(character: string): Font | undefined {
  const isColoured = /\p{Emoji_Presentation}|\ufe0f|\u20e3/u.test(character);
  if (isColoured && has(emoji(), character)) return emoji();
  if (/^\s/.test(character) || has(main(), character)) return undefined;
  const isEmoji = /\p{Extended_Pictographic}/u.test(character);
  const font = isEmoji ? emoji() : /\p{sc=Hangul}/u.test(character) ? hangul() : hanAndKana();
  return has(font, character) ? font : undefined;
}

export const needsOtherFont = (character: string) => !!otherFontOf(character);

export const isDrawable = (text: string) =>
  charactersOf(text).every((character) => has(main(), character) || needsOtherFont(character));

/** In ems. Every character of another font is set one em wide. */
export function widthOf(text: string): number {
  const characters = charactersOf(text);
  const own = characters.filter((character) => !needsOtherFont(character));
  const advance = main()
    .glyphsForString(own.join(''))
    .reduce((sum, glyph) => sum + glyph.advanceWidth, 0);
  return advance / main().unitsPerEm + characters.length - own.length;
}

/** A character of another font, as shapes in an em square whose y runs up from the baseline. */
export function shapesOf(character: string): { path: Glyph['path']; colour?: string }[] {
  const font = otherFontOf(character);
  if (!font) return [];
  // The font spells some sequences with their selector of colour, and some without. Given a string
  // in place of glyphs, fontkit would always drop it.
  const spellings = [character, character.replaceAll('\ufe0f', '')].map((spelling) => {
    const glyphs = [...spelling].map((sign) => font.glyphForCodePoint(sign.codePointAt(0) ?? 0));
    return font.layout(glyphs as unknown as string).glyphs;
  });
  const [glyph] = spellings.find(({ length }) => length === 1) ?? spellings[0] ?? [];
  if (!glyph) return [];
  const inEms = ({ path }: Glyph) =>
    path.translate((font.unitsPerEm - glyph.advanceWidth) / 2, 0).scale(1 / font.unitsPerEm);
  return (
    glyph.layers?.map(({ glyph: layer, color: { red, green, blue, alpha } }) => ({
      path: inEms(layer),
      colour: `rgba(${red},${green},${blue},${alpha / 255})`,
    })) ?? [{ path: inEms(glyph) }]
  );
}

/** The corners of a character's box in the main font, in ems. */
export function boxOf(character: string) {
  const { minX, minY, maxX, maxY } = main().glyphsForString(character)[0]?.bbox ?? main().bbox;
  const em = main().unitsPerEm;
  return { left: minX / em, bottom: minY / em, right: maxX / em, top: maxY / em };
}
