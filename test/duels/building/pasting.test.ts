import { describe, expect, it } from 'vitest';
import { pairUp, readPaste } from '../../../shared/fights/making/pasting.ts';
import { openArena } from '../../support/arena.ts';
import { openPage, PHONE, pressButton } from '../../support/browser.ts';
import { signIn } from '../../support/console.ts';
import { describeWith } from '../../support/programs.ts';

const column = (x) => ({ op: 'box', from: [x, 0, 0], to: [x, 9, 0], color: '#ff8800' });
const stage = (x) => ({ caption: `It's a } column at ${x}`, ops: [column(x)] });
const json = (value) => JSON.stringify(value, null, 1);
const fenced = (text, language = 'json') => `\`\`\`${language}\n${text}\n\`\`\``;
const read = (answer) => readPaste(answer, { buildCalls: 3 });

describe('a pasted answer', () => {
  it.each([
    [
      'prose around fences',
      `Sure [1]! I'd use {"op":"box"}:\n${fenced(json(stage(0)))}\nThen {x}\n${fenced(json(stage(1)), '')}\nEnjoy :-[`,
      2,
    ],
    ['a build file', json({ prompt: 'Columns', calls: [stage(0), stage(1)] }), 2],
    ['a bare array of calls', json([stage(0), stage(1)]), 2],
    ['a bare array of operations', json([column(0), column(1)]), 1],
    ['one call', `Here: ${json({ ops: [column(0), column(1)] })} Done.`, 1],
    ['an operation a line', [0, 1].map((x) => JSON.stringify(column(x))).join('\r\n'), 1],
    [
      'a chat copied without its fences',
      `json\nCopy code\n${json(stage(0))}\nStage 2\n${json(stage(1))}`,
      2,
    ],
    [
      'tool calls written out',
      [0, 1]
        .map((x) => `<tool_call>${json({ name: 'build', arguments: json(stage(x)) })}</tool_call>`)
        .join(''),
      2,
    ],
    [
      'comments and trailing commas',
      fenced(
        `{ // the base's [first\n ops: [${json(column(0))}, /* } */ ${json(column(1))},], }`,
        'js',
      ),
      1,
    ],
    ['curled quotation marks', json([stage(0), stage(1)]).replace(/"([^"]*)"/g, '“$1”'), 2],
    [
      'a draft in its thinking',
      `<think>${fenced(json(stage(5)))}</think>${fenced(json([stage(0), stage(1)]))}`,
      2,
    ],
    ['a fence left open', `\ufeff\`\`\`json\n${json([stage(0), stage(1)])}`, 2],
  ])('builds the same from %s', (_, answer, stages) => {
    const { calls, blocks, warnings } = read(answer);
    expect([calls.flatMap(({ ops }) => ops), calls.length, blocks, warnings]).toEqual([
      [column(0), column(1)],
      stages,
      20,
      [],
    ]);
  });

  it('loses only the flawed stage of a list, and tells of an answer that repeats itself', () => {
    const list = json({ calls: [0, 1, 2].map(stage) });
    expect(read(list.slice(0, -40))).toMatchObject({
      blocks: 20,
      warnings: [expect.stringMatching(/^Stage 3/)],
    });
    expect(read(list.replace('9', '5+4'))).toMatchObject({
      blocks: 20,
      warnings: [expect.stringMatching(/^Stage 1/)],
    });
    expect(read(json(stage(0)).replaceAll('[', '\\[').repeat(2)).warnings).toEqual([
      expect.stringContaining('same caption'),
    ]);
  });

  it('names what it leaves out', () => {
    const broken = fenced(json(stage(1)).slice(0, -9));
    const odd = fenced(json({ ops: [{ op: 'cone' }, column(2)] }));
    expect(read([broken, odd, fenced(json([3, 4, 5, 6].map(stage)))].join('\n')).warnings).toEqual([
      expect.stringMatching(/^Stage 1: It is cut off/),
      expect.stringMatching(/^Stage 2: op 1 was skipped/),
      'The limit is 3 stages, which leaves out 2 stages.',
    ]);
  });

  it.each([
    ['I cannot draw.', /needs JSON with a list of "ops"/],
    [json(stage(0)).slice(0, -9), /cut off/],
    ['[{'.repeat(900_000), /No block stands/],
    [`{"ops":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, /not valid JSON/],
    ['x'.repeat(2_000_001), /over 2,000,000 characters/],
  ])('is refused with its cause (%#)', (answer, cause) => {
    expect(() => read(answer)).toThrow(cause);
  });
});

it('pairs builds of one prompt, each once unless every pair is asked for', () => {
  const builds = ['a1', 'b1', 'a2', 'a3', 'a4', 'a5'].map((model) => ({ prompt: model[0], model }));
  const names = (list) => list.map(({ model }) => model).join(' ');
  const { pairs, unpaired } = pairUp(builds, false);
  expect([pairs.map(names), names(unpaired)]).toEqual([['a1 a2', 'a3 a4'], 'b1 a5']);
  expect(pairUp(builds, true).pairs).toHaveLength(10);
});

describeWith(['chromium'], 'the paste page', () => {
  it('takes three answers to three live fights, marked as pasted, and loses none to a reload', async () => {
    const arena = await openArena();
    const { page, context, errors } = await openPage({ ...PHONE, reducedMotion: 'reduce' });
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await signIn(page, arena, 'admin');
    await page.goto(`${arena.url}/console#paste`);
    await page.getByLabel('What to build').fill('Some <b>columns</b>');
    await pressButton(page, 'Copy The prompt to copy');
    await expect
      .poll(() => page.evaluate('navigator.clipboard.readText()'))
      .toMatch(/\n"Some <b>columns<\/b>"\n[^]*10 build calls\. /);

    await page.getByLabel('Its whole answer').fill('I cannot draw.');
    await page.getByText('No block stands').waitFor();
    for (const [index, model] of ['alder', 'birch', 'cedar'].entries()) {
      await page.getByLabel("The model's name").fill(model);
      await page
        .getByLabel('Its whole answer')
        .fill(`Here!\n${fenced(json([0, 1, 2].slice(index).map(stage)))}`);
      await page.getByText(`${30 - 10 * index} blocks in`).waitFor();
      await page.locator('build-view[data-drawn]').waitFor();
      await pressButton(page, 'Add to the edition');
      await page.locator('pasted-edition').getByText(model, { exact: true }).waitFor();
    }
    await page.getByLabel("The model's name").fill('ALDER');
    await page.getByLabel('Its whole answer').fill(fenced(json([stage(0)])));
    await page.locator('build-view[data-drawn]').waitFor();
    await pressButton(page, 'Add to the edition');
    expect(await page.getByRole('alert').innerText()).toMatch(/^alder has a build for this prompt/);
    await page.reload();
    await page.getByText('1 fight, of at most 12').waitFor();
    await page.getByLabel('Let every pair').check();
    await pressButton(page, 'Schedule');
    await pressButton(page, 'Schedule them');
    await page.getByText('Scheduled.').waitFor();

    const { fights } = await arena.read('/edition');
    expect(fights.map(({ prompt }) => prompt)).toEqual(Array(3).fill('Some <b>columns</b>'));
    await page.goto(arena.url);
    await pressButton(page, 'Pick A');
    await expect.poll(() => page.getByText('Pasted from a chat.').count()).toBe(2);
    expect(errors).toEqual([]);
  });
});
