import { describe, expect, it } from 'vitest';
import { HOUSE_PROMPTS } from '../../shared/prompts/house.ts';
import { mergeKey, promptProblem } from '../../shared/prompts/rules.ts';
import { openArena } from '../support/arena.ts';
import { newPerson } from '../support/client.ts';
import { failure, listing, says, startProvider } from '../support/provider.ts';

describe('the rules', () => {
  it.each([
    '猫と犬',
    'قلعة في السماء',
    '🐉🏰🔥',
    'Dr. Seuss, 3.5 m tall',
    '𝒜'.repeat(140),
    ...HOUSE_PROMPTS.slice(0, 1),
  ])('take %s', (text) => expect(promptProblem(text)).toBeUndefined());

  it.each([
    ['ab', /has 2/],
    ['x'.repeat(141), /has 141/],
    ['see https://example.test', /link/],
    ['visit Example.COM now', /link/],
    ['ｗｗｗ．example', /link/],
    ['?!...', /word/],
  ])('refuse %s', (text, reason) => expect(promptProblem(text)).toMatch(reason));

  it.each([
    ['A light-house at night!', 'the LIGHTHOUSE  at night', true],
    ['Café dragons', 'cafe dragon', true],
    ['A castle', 'Cattle', false],
    ['パン屋', 'バン屋', false],
    ['🐉🐉🐉', '🏰🏰🏰', false],
  ])('%s and %s merge: %s', (first, second, same) =>
    expect(mergeKey(first) === mergeKey(second)).toBe(same),
  );
});

it('merges near-identical prompts, and takes one vote per voter key, prompt and day', async () => {
  const arena = await openArena();
  const author = newPerson();
  const { prompt } = (await arena.post('/prompts', { text: ' A  red\u0000 kite ' }, author)).body;
  expect(prompt).toMatchObject({ text: 'A red kite', votes: 1 });
  const upvote = async () => (await arena.post(`/prompts/${prompt.id}/upvote`, {}, author)).body;
  expect(await upvote()).toMatchObject({ counted: false, prompt: { votes: 1 } });
  expect((await arena.post('/prompts', { text: 'red kites!' })).body).toMatchObject({
    outcome: 'merged',
    prompt: { ...prompt, votes: 2 },
  });
  arena.clock.set('2031-03-04T00:01:00Z');
  expect(await upvote()).toMatchObject({ counted: true, prompt: { votes: 3 } });
});

it('holds a word-list hit, unseen, until a moderator rules', async () => {
  const arena = await openArena();
  const viewer = await arena.connect();
  await viewer.ask('watch-prompts', { watching: true });
  const { outcome, prompt } = (await arena.post('/prompts', { text: 'A cockpit at dawn' })).body;
  await arena.post('/prompts', { text: 'A meadow' });
  await expect.poll(() => viewer.last('prompts')?.top).toMatchObject([{ text: 'A meadow' }]);
  expect(outcome).toBe('held');
  expect(JSON.stringify([viewer.heard, await arena.read('/prompts')])).not.toContain('cockpit');
  expect((await arena.post(`/prompts/${prompt.id}/upvote`, {})).status).toBe(404);

  await arena.admin('POST', `/prompts/${prompt.id}`, { approved: true });
  await expect
    .poll(() => viewer.last('prompts').top)
    .toMatchObject([{ text: prompt.text }, { text: 'A meadow' }]);
  await arena.admin('POST', `/prompts/${prompt.id}`, { approved: false });
  expect((await arena.post('/prompts', { text: 'a cockpit at dawn' })).body.error.message).toMatch(
    /refused/,
  );
});

it('screens the card once more, and lets the next prompt or a house prompt take the place', async () => {
  const ids = {};
  const verdicts = {
    'An advert': says('REFUSE: advertising'),
    'A brawl': says('REFUSE: gore'),
    'A mystery': failure(500),
    'A meadow': says('ALLOW'),
  };
  const models = ['lab/alder', 'lab/birch'];
  const provider = await startProvider({
    models: models.map((id) => listing(id)),
    async answer({ model, body }) {
      const text = body.messages[1].content;
      // A moderator's refusal while the model thinks must not turn back into a hold.
      if (text === 'A brawl')
        await arena.admin('POST', `/prompts/${ids[text]}`, { approved: false });
      return model === 'lab/judge' ? verdicts[text] : failure(400);
    },
  });
  const arena = await openArena({
    settings: { ...provider.settings, MODERATION_MODEL: 'lab/judge' },
  });
  for (const [text, approved] of [
    ['An advert'],
    ['A brawl'],
    ['A feud', false],
    ['A cockpit', true],
    ['A mystery'],
    ['A meadow'],
  ]) {
    const { prompt } = (await arena.post('/prompts', { text })).body;
    ids[text] = prompt.id;
    if (approved !== undefined) await arena.admin('POST', `/prompts/${prompt.id}`, { approved });
  }
  await arena.admin('POST', '/roster', { models });
  const { id } = (await arena.admin('POST', '/editions/run', {})).body;

  const card = await arena.query(
    `select prompt from fights where edition_id = '${id}' order by slot`,
  );
  expect(card.map(({ prompt }) => prompt)).toEqual(['A cockpit', 'A meadow', HOUSE_PROMPTS[0]]);
  expect((await arena.admin('GET', '/prompts')).body.held).toMatchObject([
    { text: 'An advert', reason: expect.stringContaining('advertising') },
  ]);
  await expect
    .poll(async () => (await arena.read('/prompts')).top)
    .toMatchObject([{ text: 'A mystery' }]);
});
