import { expect, it } from 'vitest';
import { firstSpellings } from '../../shared/platform/names.ts';
import { beginLeague } from '../league/operator.ts';
import { FIRST, LAST } from '../league/players.ts';
import { openArena } from '../support/arena.ts';
import { smallFight } from '../support/builds.ts';
import { listing, startProvider } from '../support/provider.ts';
import { openShow } from '../support/shows.ts';

it('spells a name as it was first spelt, and leaves a known one as it is', () => {
  const spell = firstSpellings(['Red Fox', 'Émile', 'red fox']);
  const names = ['RED_FOX', 'red fox', 'e\u0301MILE', 'Emile', 'Oak 1.5', 'oak-1.5', 'oak 15'];
  expect(names.map(spell).join()).toBe('Red Fox,red fox,Émile,Emile,Oak 1.5,Oak 1.5,oak 15');
});

it('takes names that differ only in case as one model, wherever they enter', async () => {
  const listed = ['lab/alder', 'lab/birch', 'lab/cedar', 'LAB/ALDER', 'LAB/CEDAR', 'lab/elm'];
  const provider = await startProvider({ models: listed.map((id) => listing(id)) });
  const arena = await openArena({ settings: provider.settings, workers: false });
  const post = (path, body) => arena.admin('POST', path, body);
  const refusalOf = async (path, body) => (await post(path, body)).body.error?.message;
  const edition = (day, ...fights) => ({ revealAt: `2099-01-0${day}T18:00:00Z`, fights });
  const valuesOf = async (query) => (await arena.query(query)).map((row) => Object.values(row));

  await post('/roster', { models: ['lab/alder'] });
  await post(
    '/editions',
    edition(1, smallFight('Lab/Alder', 'Oak'), smallFight('oak', 'Lab/Birch')),
  );
  await post('/editions', edition(2, smallFight('OAK', 'LAB/BIRCH')));
  expect(
    await valuesOf(`select model, count(*)::int from builds join fights on id = fight_id
      join editions on editions.id = edition_id where origin = 'import' group by 1 order by 2`),
  ).toEqual([
    ['lab/alder', 1],
    ['Lab/Birch', 2],
    ['Oak', 3],
  ]);
  const twins = smallFight('Oak', 'oak');
  expect(await refusalOf('/editions', edition(3, twins))).toContain('two different models');
  expect(await refusalOf('/shows', { title: 'Twins', rounds: [twins] })).toContain('two different');

  expect(await refusalOf('/roster', { models: ['LAB/ALDER'] })).toContain('on the roster already');
  expect(await refusalOf('/roster', { models: ['lab/cedar', 'LAB/CEDAR'] })).toContain('one name');
  const { models } = (await post('/roster', { models: ['lab/birch'] })).body;
  expect(Object.fromEntries(models.map(({ id, remoteId }) => [id, remoteId]))).toEqual({
    'lab/alder': 'lab/alder',
    'Lab/Birch': 'lab/birch',
  });

  const answers = (...models) => ({
    prompt: 'A poem',
    kind: 'text',
    builds: models.map((model) => ({ model, answer: 'Roses are red.' })),
  });
  const show = await openShow(arena, {
    rounds: [
      answers('Yew', 'LAB/Alder'),
      answers('YEW', 'Ash'),
      { prompt: 'A hut', models: ['lab/birch', 'Lab/alder'] },
    ],
  });
  await show.send('add', { round: answers('ash', 'yew') });
  expect(
    await valuesOf(`select value ->> 'model' as model, count(*)::int from show_rounds, json_each(builds::json)
      where prompt in ('A poem', 'A hut') group by 1 order by 2, lower(value ->> 'model')`),
  ).toEqual([
    ['Lab/Birch', 1],
    ['Ash', 2],
    ['lab/alder', 2],
    ['Yew', 3],
  ]);

  const league = await beginLeague(arena);
  await league.add('LAB/alder', FIRST);
  await league.add('Lab/Elm', FIRST);
  await league.add('LAB/ELM', LAST);
  await league.post('/generate', { models: ['lab/BIRCH'], settings: ['baseline'] });
  const entered = `select model from league_attempts where league_id = '${league.id}'`;
  expect((await valuesOf(`${entered} order by position`)).join()).toBe(
    'lab/alder,Lab/Elm,Lab/Elm,Lab/Birch',
  );
  const generating = await league.send('POST', '/generate', { models: ['lab/elm'] });
  expect(generating.body.error.message).toContain('is in this league as Lab/Elm');

  const competitors = ['LAB/ALDER', 'lab/birch'].map((model, at) => ({
    id: `m${at}`,
    name: model,
    model,
  }));
  const promptSet = { version: '1', prompts: [{ id: 'poem', text: 'A poem' }] };
  await post('/seasons', {
    plan: { id: 'poems', title: 'Poems', kind: 'text', promptSet, competitors },
  });
  await post('/seasons/poems/generation');
  expect((await valuesOf('select model from generations order by competitor')).join()).toBe(
    'lab/alder,Lab/Birch',
  );

  const roster = (await post('/roster/retire', { models: ['LAB/birch'] })).body;
  expect(roster.models.filter(({ retired }) => retired)).toMatchObject([{ id: 'Lab/Birch' }]);
});
