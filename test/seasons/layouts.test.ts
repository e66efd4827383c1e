import { describe, expect, it } from 'vitest';
import { readFolder } from '../../shared/seasons/folder/drafts.ts';
import { folderInMemory, reading } from './readings.ts';

/** Each path, with itself as its content. A `{a,b}` stands for both. */
function filesAt(...patterns) {
  const expand = (pattern) => {
    const [whole, list] = /\{(.*?)\}/.exec(pattern) ?? [];
    return whole ? list.split(',').flatMap((one) => expand(pattern.replace(whole, one))) : pattern;
  };
  return Object.fromEntries(patterns.flatMap(expand).map((path) => [path, path]));
}

/** Each season as "kind: models | prompts". */
async function seasonsIn(files, options = {}, more = {}) {
  const { drafts, problems } = await readFolder({ ...folderInMemory(files), ...more }, options);
  expect(problems).toEqual([]);
  const listed = ({ kind, competitors, promptSet }) =>
    `${kind}: ${competitors.map(({ name }) => name)} | ${promptSet.prompts.map(({ text }) => text)}`;
  return drafts.map(({ plan }) => listed(plan)).join('; ');
}

describe("a folder's layout", () => {
  it.each([
    ['{alder,birch}/{cat,owl}.svg', 'drawing: alder,birch | cat,owl'],
    ['{alder,birch}/{llama,owl}.svg', 'drawing: alder,birch | llama,owl'],
    ['{alder,birch}/{haiku,report,essay}.md', 'text: alder,birch | haiku,report,essay'],
    [
      '{alder,birch}/{claude-monet,chatgpt-clone}.html',
      'page: alder,birch | claude monet,chatgpt clone',
    ],
    ['{alder,birch}/{question-2a,question-2b}.md', 'text: alder,birch | question 2a,question 2b'],
    ['{gpt-4o,claude-3}/{haiku,sonnet}.md', 'text: gpt-4o,claude-3 | haiku,sonnet'],
    [
      '{run1,run2}/{alder,birch}/cat.svg',
      'drawing: run1/alder,run1/birch,run2/alder,run2/birch | cat',
    ],
    ['{alder,raw}/cat.svg {a,b,c}.svg', 'drawing: alder,raw | cat'],
    ['{alder,birch}/{cat,owl}.svg {alder,birch}/index.html', 'drawing: alder,birch | cat,owl'],
    ['{alder,birch}/shop/{index.html,about.html,a/index.html}', 'page: alder,birch | shop'],
    ['{alder,birch}/{game.html,screenshot.png,game.json}', 'page: alder,birch | game'],
    ['alder/alder-{cat,owl}.svg birch/birch_{cat,owl}.svg', 'drawing: alder,birch | cat,owl'],
    ['{Alder/cat,alder/owl,birch/cat,BIRCH/Owl}.svg', 'drawing: Alder,birch | cat,owl'],
    ['{fox,owl}/{cat,quasar}.svg', 'drawing: fox,owl | cat,quasar'],
    ['{story-v1,story-v2}/{intro,end}.md', 'text: story-v1,story-v2 | intro,end'],
    ['{alder,birch}/outputs/{cat,owl}.svg', 'drawing: alder,birch | cat,owl'],
    [
      'cat/src/cat-{gpt-5,grok-4}.html owl/src/owl-{gpt-5,grok-4}.html',
      'page: gpt-5,grok-4 | cat,owl',
    ],
    ['cat/src/test-cat-{gpt-5,gpt-4,ours}.html', 'page: gpt-5,gpt-4,ours | cat'],
    ['{gpt-5,grok-4}.{py,png}', 'image: gpt-5,grok-4 | My outputs'],
    ['src/{a,b,c,d,e}.py assets/{gpt-5,grok-4}/cat.png', 'image: gpt-5,grok-4 | cat'],
    ['{cat,llama}/{gpt-4o,claude,o3}.svg', 'drawing: gpt-4o,claude,o3 | cat,llama'],
    ['{cat,owl}/{gpt-4o,ours}.svg', 'drawing: gpt-4o,ours | cat,owl'],
    ['{cat,owl}/{alder-7b,birch-70b-chat}.md', 'text: alder-7b,birch-70b-chat | cat,owl'],
    [
      '{cat,owl}/{gpt-5.html,opus-4.5.html,index.html,image.png,demo.gif}',
      'page: gpt-5,opus-4.5 | cat,owl',
    ],
    ['{cat,owl}/{gpt-5,grok-4}/drawing.svg', 'drawing: gpt-5,grok-4 | cat,owl'],
    ['{pets/cat,wild/owl}/{gpt-5,grok-4}.svg', 'drawing: gpt-5,grok-4 | cat,owl'],
    [
      'AGENTS.md site/{index,old}.html site/demos/{cat,owl}/{openai/gpt-5,x-ai/grok-4}/{index.html,report.html,RESPONSE.md,results.json}',
      'page: openai/gpt-5,x-ai/grok-4 | cat,owl',
    ],
    [
      'hut/hut-{gpt-5,opus-4-5}.json hut/RAW/hut-gpt-5-RAW.{txt,json} fort/fort-{gpt-5,opus-4-5}.json',
      'voxels: gpt-5,opus-4-5 | hut,fort',
    ],
    [
      'gemini-{2.5,3}-{pro,flash}.svg',
      'drawing: gemini-2.5-pro,gemini-2.5-flash,gemini-3-pro,gemini-3-flash | My outputs',
    ],
    ['{alder,birch}.svg', 'drawing: alder,birch | My outputs'],
    [
      '{gpt-5,grok-4,index}.html {NOTES,CLAUDE}.md img/{1,2,3}.png scores.csv',
      'page: gpt-5,grok-4 | My outputs',
    ],
    ['{alder,birch}/{index,report}.html', 'page: alder,birch | My outputs'],
    ['a_fox/outputs/{gpt-5,grok-4}.svg', 'drawing: gpt-5,grok-4 | a fox'],
    ['prompt.txt outputs/{alder,birch}.svg', 'drawing: alder,birch | prompt.txt'],
    [
      '{openai/gpt-5,openai/o3,lab/alder}/index.html',
      'page: openai/gpt-5,openai/o3,lab/alder | My outputs',
    ],
  ])('is plain in %s', async (patterns, seasons) => {
    expect(await seasonsIn(filesAt(...patterns.split(' ')))).toBe(seasons);
  });

  it.each([
    [{ 'prompts.txt': 'cat: A cat\nowl: An owl' }, 'A cat,An owl'],
    [{ 'cat/PROMPT.md': 'A cat\n', 'owl/prompt.txt': 'An owl' }, 'A cat,An owl'],
    [
      {
        'cat/README.md': '# Cats\r\n## 🎯 Original Prompt\r\n\r\nA cat\r\n\r\n---\r\nalder won',
        'owl/README.md': '## Prompt\n> An owl\n## Results\nbirch won',
      },
      'A cat,An owl',
    ],
    [{ 'manifest.json': '{"competitors": [{"name": "alder"}]}' }, 'cat,owl'],
  ])('follows from %o', async (hint, prompts) => {
    expect(await seasonsIn({ ...filesAt('{cat,owl}/{alder,birch}.svg'), ...hint })).toBe(
      `drawing: alder,birch | ${prompts}`,
    );
  });

  it.each([
    ['{cat,owl}/{haiku,sonnet}.md', 'prompt/model', 'text: haiku,sonnet | cat,owl'],
    ['{cat,owl}/{gpt-5,alder,birch}.md', 'prompt/model', 'text: gpt-5,alder,birch | cat,owl'],
    ['{cat,quasar}/{alder,birch}.svg', 'prompt/model', 'drawing: alder,birch | cat,quasar'],
    ['{snake_game,x}/{alder,birch}.html', 'prompt/model', 'page: alder,birch | snake game,x'],
    ['{1,2}/{alder,birch}.md', 'prompt/model', 'text: alder,birch | 1,2'],
    ['{alder,birch}/gpt-5.md', 'model/prompt', 'text: alder,birch | gpt 5'],
    ['{cat,owl}-{gpt-5,grok-4}.md', 'prompt/model', 'text: gpt-5,grok-4 | cat,owl'],
    ['{gpt-5,grok-4}_{cat,red_fox}.md', 'model/prompt', 'text: gpt-5,grok-4 | cat,red fox'],
    ['{a,b}_{warm,cold}.md', 'model', 'text: a_warm,a_cold,b_warm,b_cold | My outputs'],
    ['cat/{alder,birch}/index.html', 'prompt/model', 'page: alder,birch | cat'],
    ['cat/{alder,birch}.md', 'prompt/model', 'text: alder,birch | cat'],
    [
      '{one/alder,one/birch,two/cedar}/index.html',
      'model',
      'page: one/alder,one/birch,two/cedar | My outputs',
    ],
  ])('is never guessed in %s', async (pattern, layout, seasons) => {
    const files = filesAt(pattern);
    await expect(seasonsIn(files)).rejects.toThrow(`"--layout ${layout}" gives`);
    expect(await seasonsIn(files, { layout })).toBe(seasons);
    const askLayout = async ({ usual }) => usual ?? layout;
    expect(await seasonsIn(files, {}, { askLayout })).toBe(seasons);
  });

  it('is offered as the documented one where nothing speaks for either', async () => {
    const questions = [];
    const askLayout = async (question) => questions.push(question) && 'prompt/model';
    expect(await seasonsIn(filesAt('{elk,yak}/{alder,birch}.svg'), {}, { askLayout })).toBe(
      'drawing: alder,birch | elk,yak',
    );
    expect(questions).toEqual([
      {
        usual: 'model/prompt',
        choices: [
          {
            layout: 'model/prompt',
            outcome: '2 models ("elk", "yak") on 2 prompts ("alder", "birch")',
          },
          {
            layout: 'prompt/model',
            outcome: '2 models ("alder", "birch") on 2 prompts ("elk", "yak")',
          },
        ],
      },
    ]);
  });

  it("never words one prompt with a folder's name that is a model's", async () => {
    const [files, name] = [filesAt('{alder,birch}.svg'), 'alder vs birch'];
    await expect(seasonsIn(files, {}, { name })).rejects.toThrow(
      "would show voters a model's name",
    );
    await expect(seasonsIn(files, {}, { name: 'gpt-5' })).rejects.toThrow('no two outputs');
    for (const file of ['prompt.txt', 'prompts.txt']) {
      expect(await seasonsIn({ ...files, [file]: 'A cat.\nIt sits.\n' }, {}, { name })).toBe(
        'drawing: alder,birch | A cat.\nIt sits.',
      );
    }
  });

  it("takes one prompt's own line from a file of several, and no README's section that names a model", async () => {
    const files = filesAt('cat/{gpt-5,grok-4}.svg');
    const promptWith = async (more) => (await seasonsIn({ ...files, ...more })).split(' | ')[1];
    expect(await promptWith({ 'prompts.txt': 'cat: A cat\nowl: An owl' })).toBe('A cat');
    expect(await promptWith({ 'README.md': '# Prompt\n```\n# A cat\n```\nGPT-5 won.' })).toBe(
      '# A cat',
    );
    expect(await promptWith({ 'README.md': '# Prompt\nA cat. GPT-5 won.' })).toBe('cat');
  });

  it('takes pictures of outputs only when asked, and names an ending that it cannot show', async () => {
    const files = filesAt('src/{a,b,c,d,e}.py', 'assets/images/{gpt-5,grok-4}-demo.png');
    await expect(seasonsIn(files)).rejects.toThrow('Most of its files are .py');
    expect(await seasonsIn(files, { kind: 'image' })).toMatch('image: gpt-5-demo,grok-4-demo');
  });

  it('lists its models for whoever asks for one that it lacks', async () => {
    await expect(seasonsIn(filesAt('{alder,birch}/cat.svg'), { models: ['elm'] })).rejects.toThrow(
      'has no model called "elm". It has alder, birch',
    );
  });

  it.each(['<think>Let me see', '<think>A cat?</think>\n', '\n'])(
    "takes %j for its model's failure, in a file or in a cell",
    async (reply) => {
      const replies = Object.entries({ alder: 'Purr', birch: 'Mew', cedar: reply });
      const rows = replies.map(([model, output]) =>
        JSON.stringify({ prompt: 'cat', model, output }),
      );
      const inFiles = (ending) =>
        Object.fromEntries(replies.map(([model, output]) => [`${model}/cat.${ending}`, output]));
      for (const files of [inFiles('md'), inFiles('html'), { 'all.jsonl': rows.join('\n') }]) {
        expect((await reading(files)).slice(2)).toEqual([
          expect.stringMatching(/\| cedar \| cat \| failed$/),
          'cedar has no output for "cat": 1 failure',
        ]);
      }
    },
  );

  it('is told, with what was passed over', async () => {
    const files = filesAt('{cat,owl}/{gpt-5,grok-4}/{index,report}.html');
    expect((await readFolder(folderInMemory(files), {})).account).toBe(
      'Read as PROMPT/MODEL: 2 models ("gpt-5", "grok-4") on 2 prompts ("cat", "owl"). Passed over 4 files of the same kind: "report.html".',
    );
  });

  it('may put the prompt first under a whole manifest', async () => {
    const manifest = JSON.stringify({
      ...{ id: 'cats', title: 'Cats' },
      promptSet: { version: '1', prompts: [{ id: 'cat', text: 'A cat' }] },
      competitors: ['alder', 'birch'].map((id) => ({ id, name: id })),
    });
    const files = { 'manifest.json': manifest, 'cat/Alder.md': '1', 'cat/birch.md': '2' };
    expect(await reading({ ...files, 'cat/README.md': 'Notes' })).toEqual([
      'text | alder | A cat | 1',
      'text | birch | A cat | 2',
    ]);
  });
});

describe('an answer file for each model', () => {
  const ANSWERS = { alder: 'A pear.', birch: 'See fruit/fig.md' };
  const each = (path, content) =>
    Object.fromEntries(
      Object.entries(ANSWERS).map(([model, answer]) => {
        const written = content(model, answer);
        return [path.replace('*', model), written.trim ? written : JSON.stringify(written)];
      }),
    );
  const instruction = 'Name a fruit.';
  const alpaca = (generator, output) => [{ dataset: 'koala', instruction, output, generator }];
  const oldArena = (model, content) => ({
    ...{ question_id: 'q1', model_id: model },
    choices: [{ index: 0, turns: [{ content, token_len: 3 }] }],
  });
  const newArena = (model, answer) => ({
    ...{ uid: 'q1', model },
    messages: [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: instruction },
      { role: 'assistant', content: { thought: 'Hm.', answer } },
    ],
  });

  it.each([
    [
      "AlpacaEval's",
      {
        ...each('results/*/model_outputs.json', (_, output) => alpaca('example', output)),
        ...each('results/*/reference_outputs.json', () => alpaca('cedar', 'A plum.')),
        ...filesAt('figures/{a,b}/board.png'),
      },
    ],
    ["AlpacaEval's, side by side", each('run-*.json', alpaca)],
    [
      "Arena-Hard's of 2024",
      {
        'data/question.jsonl': JSON.stringify({
          question_id: 'q1',
          turns: [{ content: instruction }],
        }),
        ...each('data/model_answer/*.jsonl', oldArena),
      },
    ],
    ["Arena-Hard's of 2025", each('model_answer/*.jsonl', newArena)],
    ["Arena-Hard's, side by side", each('*.jsonl', newArena)],
    ['a CSV', each('*.csv', (_, answer) => `Prompt;Answer\r\n${instruction};${answer}`)],
    ['named by its folder', each('*/out.jsonl', (_, output) => ({ instruction, output }))],
  ])('is read as %s', async (_, files) => {
    expect(await reading(files)).toEqual([
      'text | alder | Name a fruit. | A pear.',
      'text | birch | Name a fruit. | See fruit/fig.md',
    ]);
  });

  it.each([
    [each('model_answer/*.jsonl', oldArena), /line 1 answers question q1, but no question.jsonl/],
    [
      each('*.json', (...row) => JSON.stringify(alpaca(...row)).slice(0, -9)),
      /alder.json: is not valid JSON/,
    ],
    [each('*/model_outputs.json', () => [{ score: 1 }]), /is no list of answers/],
    [
      { ...each('*.jsonl', (_, output) => ({ instruction, output })), 'birch.jsonl': '' },
      /^birch.jsonl: is no list/,
    ],
    [
      each('*.json', (_, output) => [{ instruction: '\x1b[32m', output }]),
      /item 1 has a control character/,
    ],
    [each('*/model_answer/cedar.jsonl', newArena), /has answers in each of "alder\/", "birch\/"/],
    [
      { 'alder/model_outputs.json': JSON.stringify(alpaca('alder', 'Fig')) },
      /needs rows from two models/,
    ],
  ])('names the cause where it cannot be read (%#)', async (files, cause) => {
    await expect(reading(files)).rejects.toThrow(cause);
  });

  it('is taken only for the chosen models, where there are too many', async () => {
    const files = Object.fromEntries(
      Array.from({ length: 51 }, (_, at) => [
        `m${at}/model_outputs.json`,
        JSON.stringify(alpaca('', 'Fig')),
      ]),
    );
    await expect(seasonsIn(files)).rejects.toThrow(/has 51 models.*--model NAME/);
    await expect(seasonsIn(files, { models: ['m1', 'oak'] })).rejects.toThrow(
      'no model called "oak"',
    );
    expect(await seasonsIn(files, { models: ['M1', 'm50'] })).toBe('text: m1,m50 | Name a fruit.');
  });
});

it("takes AlpacaEval's 805 prompts for as many models as a season can pair", async () => {
  const answers = JSON.stringify(
    Array.from({ length: 805 }, (_, at) => ({ instruction: `Count to ${at}`, output: '1' })),
  );
  const filesOf = (length) =>
    Object.fromEntries(Array.from({ length }, (_, at) => [`m${at}.json`, answers]));
  const { drafts } = await readFolder(folderInMemory(filesOf(2)), {});
  expect(drafts[0].outputs).toHaveLength(1610);
  await expect(seasonsIn(filesOf(26))).rejects.toThrow(
    'has 26 models, and the limit on 805 prompts is 25',
  );
});

it('reads the ids of a prompts file that a spreadsheet wrote, and names one that fits no layout', async () => {
  const withPrompts = (rows) => ({
    ...filesAt('{1,2}/{a,b}.md'),
    'prompts.csv': `id,prompt\n${rows}`,
  });
  expect(await seasonsIn(withPrompts('1.0,One\n2.0,Two'))).toBe('text: a,b | One,Two');
  await expect(seasonsIn(withPrompts('7,Seven'))).rejects.toThrow('prompts.csv: names none');
});

it.each([
  { 'all.csv': 'prompt,model,output,category\n1,a,x,pets\n1,b,x,pets\n2,A,x,Pets\n2,B,x,PETS' },
  { ...filesAt('{a,b}/{1,2}.md'), 'prompts.csv': 'id,prompt,category\n1,One,pets\n2,Two,Pets' },
])('takes names that differ in case for one model or category (%#)', async (files) => {
  const [{ plan }] = (await readFolder(folderInMemory(files), {})).drafts;
  expect(plan.competitors.map(({ name }) => name)).toEqual(['a', 'b']);
  expect(plan.promptSet.prompts.map(({ category }) => category)).toEqual(['pets', 'pets']);
});

it("adds words to a manifest's unmasked, and leaves an empty list out of the plan", async () => {
  const planOf = async (unmasked, unmask) => {
    const files = { ...filesAt('{a,b}/cat.md'), 'manifest.json': JSON.stringify({ unmasked }) };
    return JSON.stringify((await readFolder(folderInMemory(files), { unmask })).drafts[0].plan);
  };
  expect(await planOf(['Red'], ['Team', 'Red'])).toContain('"unmasked":["Red","Team"]');
  expect(await planOf([], [])).not.toContain('unmasked');
});
