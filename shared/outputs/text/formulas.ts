// Finds the formulas of a text, and tells them from prices, shell variables and escaped brackets.

export interface Span {
  index: number;
  written: string;
}

/** No formula holds a backtick or an empty line, so a stray opening cannot take much with it. */
const inside = (character: string) => String.raw`(?:(?!\x60|\n\n)(?:${character}))+`;
const IN_LINE = String.raw`(?:[^$\x60\n\\]|\\.)+`;

const CANDIDATE = [
  String.raw`(?<!\\)\\\[${inside(String.raw`[^\\]|\\[^[\]]`)}\\\]`,
  String.raw`(?<!\\)\\\(${inside(String.raw`[^\\]|\\[^()]`)}\\\)`,
  String.raw`\\begin\{(?!document)([a-zA-Z]+\*?)\}[^\x60]{1,4000}?\\end\{\1\}`,
  // With each end on a line of its own, even an empty line cannot make it anything else.
  String.raw`\$\$(?<=^[ >]{0,12}..) *\n(?:[^$\x60\\]|\\[^]){1,4000}?^[ >]{0,12}\$\$(?= *$)`,
  // Over several lines, one of its ends must start a line: "$$" is also a restaurant's price.
  String.raw`\$\$(?<=^[ >]{0,12}..)${inside(String.raw`[^$\\]|\\[^]`)}\$\$(?!\$)`,
  String.raw`(?<!\$)\$\$${inside(String.raw`[^$\\]|\\[^]`)}\$\$(?<=^[ >]{0,12}..)(?!\$)`,
  String.raw`(?<![$\\])\$\$${IN_LINE}\$\$(?![$\d])`,
  // One sign or index may lie inside a word, as in H$_2$O, 5$\times$3 and 20$^\circ$C.
  String.raw`(?<![$\\])\$(?:[\^_](?:[\w+-]|\{[^$\x60\n]{1,20}\})|\^?\\[a-zA-Z]+)\$(?!\$)`,
  // The signs of two prices make no formula: they are spaced unlike, or a figure stands beside one.
  String.raw`(?<![\\\w$])\$(?![\s*])${IN_LINE}(?<!\s)\$(?![$\d_{]|(?!th\b|s\b)[a-zA-Z])`,
  String.raw`(?<![\\\w$]|\d )\$ ${IN_LINE} \$(?![$\w]| \d)`,
].join('|');

/** The TeX of a formula as it was written, and whether it stands on a line of its own. */
export function readFormula(written: string) {
  const edge = written.startsWith('\\begin') ? 0 : /^\$[^$]/.test(written) ? 1 : 2;
  const tex = written.slice(edge, written.length - edge);
  return { tex, displayed: edge !== 1 && !written.startsWith('\\(') };
}

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

const COMMAND = /\\[a-zA-Z]{2}/;
const WORDS = /\p{L}{2}[,.:;]? +\p{L}{3}|\p{L}{3}[,.:;]? +\p{L}{2}/u;
/** What lies between the signs of two prices or variables, as in "$5/$" and "$PATH:$". */
const BETWEEN_SIGNS = [
  WORDS,
  /[-–—/:;=(["“*~&@]$(?<![\^_].)/,
  /\*\*|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}，、]/u,
  /^ ?\d[\d,.]*[kKmMbB]? +(\p{L}{2,}( |$)|[-–+=/] ?$)|^ \d.*[,;] $/u,
  /^(\{\w+\}|[A-Z_]{3,}\W|[a-z_]{3,}(\W$|\[|->|\.)|\([a-z]{2,}[ )]|\[\p{L}{2}|[,.;:)/])/u,
];

function isFormula(written: string, line: string): boolean {
  const { tex, displayed } = readFormula(written);
  if (written.startsWith('\\begin')) return true;
  // The bars of a table's row part its cells, unless brackets hold them.
  if (/^[ >]*\|/.test(line) && / \|( |$)/.test(tex.replace(/\(.*\)|\{.*\}/, ''))) return false;
  if (COMMAND.test(tex))
    return !/^\$[^$]/.test(written) || !WORDS.test(tex.replace(/\\[a-zA-Z]+|\{.*\}/gs, '#'));
  const hasSigns = /[=^<>+]|_[{\d]/.test(tex);
  // Markdown's own way to write a bracket, as in \[1\] and \[Your name\].
  if (written.startsWith('\\[')) return hasSigns || !/^\d+$|\p{L}{3}|^[ x]$/u.test(tex);
  if (written.startsWith('\\(')) return hasSigns || !(WORDS.test(tex) || /^\p{Ll}{4,}$/u.test(tex));
  if (!/[\p{L}\d]/u.test(tex)) return !displayed && /^[-+=<>]$/.test(tex);
  if (displayed) return /[=^]/.test(tex) || !/\p{L}{4}/u.test(tex);
  const isBalanced = count(tex, /[([]/g) === count(tex, /[)\]]/g);
  return isBalanced && !BETWEEN_SIGNS.some((pattern) => pattern.test(tex));
}

/** Code is not told apart here: see `outsideCode`. */
export function formulasIn(text: string): Span[] {
  const candidates = new RegExp(CANDIDATE, 'gm');
  const formulas: Span[] = [];
  for (let found = candidates.exec(text); found; found = candidates.exec(text)) {
    const { index, 0: written } = found;
    const line = text.slice(text.lastIndexOf('\n', index) + 1, index);
    if (isFormula(written, line)) formulas.push({ index, written });
    // The sign that seemed to close it may open a true one.
    else candidates.lastIndex = index + 2;
  }
  return formulas;
}
