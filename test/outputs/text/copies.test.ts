import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { renderer } from '../../../server/outputs/rendering.ts';
import text from '../../../server/outputs/text/kind.ts';
import { linesOf, typed } from '../../../server/outputs/text/reading.ts';
import { fileInAnswer } from '../../../shared/outputs/answers.ts';

const prepare = (written) => text.prepare(Buffer.from(written), { inProse: (prose) => prose });
const copyOf = (written) => prepare(written).copy.toString();

describe('reasoning', () => {
  it.each([
    '<think>\nHm.\n\nYes.\n</think>\n\nFour.',
    ' <THINKING>Hm.</THINKING><reasoning>Yes.</reasoning>Four.',
    '<think>\n\n</think>\n\nFour.',
    '<think> hm </think> <answer> Four. </answer>',
    '<thought>Hm.</thought>\nFour.',
    '<seed:think>Hm.</seed:think>Four.',
    '◁think▷Hm.◁/think▷Four.',
    'Four.<|im_end|>\n',
    '<think>Hm.</think><|begin_of_box|>Four<|end_of_box|>.',
    '[THINK]Hm.[/THINK]Four.',
    '<|begin_of_thought|>Hm.<|end_of_thought|>\n<|begin_of_solution|>Four.<|end_of_solution|>',
    '<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Four.<|return|>',
    'They want a sum, in no <think> tag.\n</think>\n\nFour.',
    'They want a sum.</think>Four.',
    '<think>End with `</think>`, or\n```\n</think>\n```\n</think>Four.',
    '<think>A draft:\n```js\nfour(\n</think>\nFour.',
    '<think>Hm.</think>Four.</think>',
    'Four.\n<think>Or is it',
    'Four. <think>Surely.</think>',
    '---\nmodel: alder\n---\n<think>Hm.</think>Four.',
  ])('is taken out of %j', (reply) => {
    expect([copyOf(reply), prepare(reply).measures.length]).toEqual(['Four.', 5]);
  });

  it.each([
    'Strip `<think>` and `</think>`.',
    'Like so:\n\n```\n<think>\nHm.\n</think>\n```\n\nThat is all.',
    '1. Like so:\n    ~~~xml\n</think>\n    ~~~',
    'It writes between <think> and </think>, and then answers.',
    'It ends with </think> and then answers.',
    '<think> tags hold its reasoning.',
    'The lesson:\n[Think] alone.\n<reason>\nThen share.',
    '<think>...</think> holds its reasoning.',
    'A log:\n\n    <reasoning>\n    Hm.\n    </reasoning>\n\nThat is all.',
  ])('is only spoken of in %j', (reply) => expect(copyOf(reply)).toBe(reply));

  it.each(['<think>Hm, and', '<think>Hm.</think>\n', 'Hm.\n</think>'])(
    'alone is no answer: %j',
    (reply) => {
      expect(() => prepare(reply)).toThrow('has reasoning and no answer');
      expect(fileInAnswer('text', reply)).toBe('');
    },
  );

  it('stays in the original, unless only the answer is within the limit', () => {
    const replies = [1, 100_000].map((times) => `<think>${'Hm. '.repeat(times)}</think>Four.`);
    expect(replies.map((reply) => fileInAnswer('text', reply))).toEqual([replies[0], 'Four.']);
  });

  it.each([
    ['drawing', (inside) => `<svg>${inside}</svg>`],
    ['page', (inside) => `<html>${inside}</html>`],
  ])('never gives its draft as the %s', (kind, file) => {
    const [draft, final] = ['A longer draft', 'Final'].map((it) => `\`\`\`\n${file(it)}\n\`\`\``);
    const replies = [
      `<thinking>\n${draft}\n</thinking>\n${final}`,
      `Let me try.\n${draft}\n</think>\n${final}`,
      `Sure.\n<think>\n${draft}\n</think>\n${final}`,
      `<reasoning>\n${draft}`,
      file('a.split(/x</think>/)'),
    ];
    expect(replies.map((reply) => fileInAnswer(kind, reply))).toEqual([
      ...Array(3).fill(file('Final')),
      '',
      replies[4],
    ]);
  });
});

it.each([
  ['drawing', '<!DOCTYPE svg [<!ENTITY red "#f00">]><svg fill="&red;"></svg>'],
  ['page', '<script src="library.js"></script><div></div>'],
])('takes the whole of a %s from an answer', (kind, file) => {
  expect(fileInAnswer(kind, `Here:\n\`\`\`\n${file}\n\`\`\``).trim()).toBe(file);
});

it.each([
  ['A<!-- by me -->.\n<!--\nA\n\nnote\n-->', 'A.'],
  ['A comment opens with <!-- and hides.\n\nIt ends with -->.'],
  ['- Write:\n     ```html\n     <!-- kept -->\n     ```\n\nOr:\n\n    <!-- kept -->'],
  ['---\ntitle: Pie\nmodel: alder\n---\nA.', 'A.'],
  ['---\nSubject: Pie\n---\nA.', '```yaml\n---\nSubject: Pie\n---\n```\nA.'],
])('takes only notes out of %j', (written, copy = written) => expect(copyOf(written)).toBe(copy));

it.each([
  ['# A\n\n**b** [c](https://example.org) &amp; H<sub>2</sub>', 'A b c & H2'],
  ['| a   | b   |\n| --- | --- |\n| c   | d   |', 'a b c d'],
  ['```python\nx < 1\n```\n$\\pi r^{2}$', 'x < 1 πr2'],
])('measures what a reader sees of %j', (written, seen) => {
  expect(prepare(written).measures.length).toBe(seen.length);
});

describe('a preview', () => {
  const sheet = (written) =>
    PNG.sync.read(Buffer.from(text.preview(Buffer.from(written), { width: 300, height: 240 })));
  const count = ({ data, width }, matches) =>
    Array.from({ length: data.length / 4 }).filter((_, at) =>
      matches(data.subarray(4 * at, 4 * at + 4), at % width, Math.floor(at / width)),
    ).length;
  const isInk = ([red, , , alpha]) => alpha === 255 && red < 128;

  it('draws each Chinese, Japanese and Korean character, and each emoji, as itself', () => {
    // The last two are a box for what no font has, and a sheet with nothing on it.
    const characters = [...'猫犬體あア한글😀😃👩🏳', '👩‍🚀', '🏳️‍🌈', '1️⃣', '🇯🇵', '\u{10fffd}', ''];
    const pictures = characters.map((character) =>
      sheet(`fine ${character}`).data.toString('base64'),
    );
    expect(new Set(pictures).size).toBe(characters.length);
    expect(count(sheet('🍎'), ([red, green]) => red > 200 && green < 80)).toBeGreaterThan(100);
  });

  it('breaks lines within the margins, and starts none with a full stop', () => {
    for (const written of ['春'.repeat(40), 'W'.repeat(40), '🌚'.repeat(40)]) {
      const picture = sheet(written);
      expect(count(picture, (pixel, x) => isInk(pixel) && x > 260)).toBe(0);
      expect(count(picture, (pixel, _, y) => isInk(pixel) && y > 180)).toBeGreaterThan(0);
    }
    const [broken, byHand] = [`${'春'.repeat(10)}。`, `${'春'.repeat(9)}\n春。`].map(sheet);
    expect(broken.data.equals(byHand.data)).toBe(true);
  });

  it('keeps the place and the paint of such characters in a drawing', () => {
    const { pixels: data, width } =
      renderer(`<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100">
      <linearGradient id="blue"><stop stop-color="#00f"/><stop offset="1" stop-color="#00e"/></linearGradient>
      <text transform="translate(200 80)" text-anchor="end" font-size="80" fill="url(#blue)">国</text></svg>`).render();
    const blueFrom = (left) => count({ data, width }, ([, , blue], x) => blue > 200 && x >= left);
    expect(blueFrom(120)).toBeGreaterThan(1500);
    expect(blueFrom(0)).toBe(blueFrom(120));
  });
});

it('previews formulas as they would be typed, and not as TeX', () => {
  const answer = String.raw`So $3 \times \$15 \le \pi r^{2}$: $$t = \frac{\text{way}}{a + b}$$ $$\boxed{\sqrt{2}}$$`;
  expect(linesOf(answer, typed)).toEqual(['So 3 × $15 ≤ π r^2:', 't = way/(a + b)', '√2']);
});
