// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { setText } from '../../client/outputs/text/markdown.ts';
import { typeset } from '../../client/outputs/text/typesetting.ts';

const { raw } = String;

function set(text) {
  const article = document.createElement('article');
  article.append(setText(text));
  typeset(article);
  return article;
}

function seen(text) {
  const article = set(text);
  for (const lineBreak of article.querySelectorAll('br')) lineBreak.replaceWith('\n');
  return article.textContent.trim();
}

const partsOf = (text, selector) =>
  [...set(text).querySelectorAll(selector)].map((part) => part.textContent.trim());

describe('a formula', () => {
  it.each([
    ['$a*b*c$ and $ x_{1} *y* z_{2} $', ['a*b*c', 'x_{1} *y* z_{2}']],
    [
      raw`So \(a_{i} * b\) is \[ \{x\} < y \\[2pt] ~y~ \]`,
      ['a_{i} * b', raw`\{x\} < y \\[2pt] ~y~`],
    ],
    ['$$\na *b* \\\\\n- c\n=\n\nd\n$$', ['a *b* \\\\\n- c\n=\n\nd']],
    ['Thus $$a\n+ b\n$$', ['a\n+ b']],
    ['1. Add:\n   \\[\n   1. x\n   + y\n   \\]', ['1. x\n   + y']],
    ['> $$\n> a > b\n> $$', ['a > b']],
    [raw`\begin{align*}a &= b\end{align*}`, [raw`\begin{align*}a &= b\end{align*}`]],
    ['It costs $5 ($x$ each), the $n$th time, so $136$.', ['x', 'n', '136']],
    [raw`H$_2$O at 20$^\circ$C, 5$\times$3`, ['_2', raw`^\circ`, raw`\times`]],
    [raw`$\$5 + \$6$ and \(2 \times $5 = 10%\)`, [raw`\$5 + \$6`, raw`2 \times \$5 = 10\%`]],
    ['| a | b |\n|-|-|\n| $|x|$ | $P(a | b)$ |', ['|x|', 'P(a | b)']],
    [raw`面积是$\pi r^2$，**$a*b$**`, [raw`\pi r^2`, 'a*b']],
    [raw`$\ce{H2O}$ $$x \label{one}$$`, [raw`\ce{H2O}`, raw`x \label{one}`]],
  ])('is typeset in %j', (text, formulas) => {
    expect(partsOf(text, '.katex annotation')).toEqual(formulas);
  });

  it.each([
    'A pie is $4, two are $8.50, and $5-$10 or $5/$6 buys more: US$3, 5$ or 6$.',
    'From $ 5 to $ 10, or 5 $ - 10 $, or $X + $Y, or $[low] to $[high].',
    'Cheap ($), fair ($$) or dear ($$$), as in $$ - $$$$ and $$ (fair) or $$ (good).',
    '价格是$5，现价$六。',
    'Set $HOME/$USER, $PATH:$(pwd), ${a}${b} and df$a + df$b, or kill $$ and $!.',
    '2*3*4 is not x**2 + y**2, and __init__ is a name',
    'It takes 3~5 days or 6~8, ~10 at most',
    '[Answer]: None\n[1]: https://example.org/a',
    // These do not parse, or would lead somewhere, or would grow without bound.
    raw`$\frac{a_1}{*b*$ and \(\unknown <b> &amp;\)`,
    raw`$\href{https://example.org}{a}$ $\includegraphics{a.png}$ $\htmlClass{button}{a}$`,
    raw`$$\def\a{bb}\a\a$$`,
    raw`$$\begin{alignedat}{9999999}a\end{alignedat}$$`,
    `$$${'x+'.repeat(3000)}x$$`,
  ])('is not made of a text that shows as written (%#)', (text) => expect(seen(text)).toBe(text));

  it.each([
    ['`$x<y$` and `2*3`', ['$x<y$', '2*3']],
    ['```\n$$\n  a*b\n$$\n```', ['$$\n  a*b\n$$']],
    ['- Run:\n  ~~~\n  \\[\n   a\n  \\]\n  ~~~', ['\\[\n a\n\\]']],
    ['Run:\n\n    echo $a$ __init__', ['echo $a$ __init__']],
  ])('is never code, as in %j', (text, code) => expect(partsOf(text, 'code')).toEqual(code));
});

it.each([
  ['**$5** or *$10*, **5$** or **6$**', 'strong, em', ['$5', '$10', '5$', '6$']],
  ['$HOME is *not* $PATH', 'em', ['not']],
  ['- **Cheap**: $$\n- **Dear**: $$$', 'li strong', ['Cheap', 'Dear']],
  ['| a | b | c |\n|-|-|-|\n| $$ | Thai | $$ |', 'td', ['$$', 'Thai', '$$']],
  [raw`See \[1\], \[Your name\] \(optional\)`, 'p', ['See [1], [Your name] (optional)']],
  ['~~old~~ and [a link][1]\n\n[1]: https://example.org', 'del, u', ['old', 'a link']],
  ['**注意：**这是**“重点”**内容', 'strong', ['注意：', '“重点”']],
  ['| a |\n|-|\n| `b|c` | d |\n\nEnd', 'td, p', ['b|c', 'd', 'End']],
  ['| a | b |\n|-|\n| c | d |', 'td', ['c', 'd']],
  ['```\nDear all,' + ' and so on'.repeat(6) + '\n```\n```\nx\n```', 'pre.wide', ['x']],
  ['<answer>\n**Four**\n</answer>', 'strong', ['Four']],
  ['\ue0000\ue001 $x$', '.formula annotation', ['x']],
])('still sets the Markdown of %j', (text, selector, parts) => {
  expect(partsOf(text, selector)).toEqual(parts);
});

it.each([
  ['3. a\n2. b\n1. c\n\n1. d', [3, 2, 1, 1]],
  ['1. a\n1. b', [1, 2]],
])('numbers the items of %j as they were meant', (text, numbers) => {
  expect([...set(text).querySelectorAll('li')].map(({ value }) => value)).toEqual(numbers);
});

describe('HTML', () => {
  it.each([
    ['H<sub>2</sub>O, x<SUP>*n*</SUP>', '<p>H<sub>2</sub>O, x<sup><em>n</em></sup></p>'],
    ['<kbd>Ctrl</kbd><br/><mark>C</mark>', '<p><kbd>Ctrl</kbd><br><mark>C</mark></p>'],
    [
      '<b class="button" style="top:0" onclick="run()">a</b> <a href="//example.org">b</a>',
      '<p><b>a</b> <u>b</u></p>',
    ],
    [
      '<details>\n<summary>Hint</summary>\n\n*Add*\n\n</details>',
      '<details open=""><summary>Hint</summary><p><em>Add</em></p>\n</details>',
    ],
    ['<h1 align="center">Hi</h1>\n**All**', '<h2 align="center">Hi</h2><strong>All</strong>'],
  ])('takes effect in %j', (text, html) => expect(set(text).innerHTML.trim()).toBe(html));

  it('makes a list in a cell', () => {
    expect(partsOf('| a |\n|-|\n| <ul><li>b</li><li>c</li></ul> |', 'td li')).toEqual(['b', 'c']);
  });

  it.each([
    'The <sub> tag lowers text, and the <br> tag ends a line.',
    'Put it between <b> and </b>, or in <i>...</i> or <p></p>.',
    'After <script> or <code>, a <b && c <vector> stays, as does List<String>.',
    '<img src="a.png" onerror="run()">',
    '<div>\n  <button onclick="run()">Go</button>\n</div>',
    '<p>A paragraph of HTML</p>',
  ])('that is only spoken of or listed shows as written: %j', (text) => {
    expect(seen(text)).toBe(text);
  });
});
