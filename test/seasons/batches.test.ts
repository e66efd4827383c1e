import { expect, it } from 'vitest';
import { BATCH, packBatch } from '../../shared/outputs/batches.ts';
import { openArena } from '../support/arena.ts';
import { blindpick } from '../support/cli.ts';
import { ADMIN_TOKEN } from '../support/client.ts';
import { folderOf } from './seasons.ts';

it('imports a large folder several files to a request, with each in its own slot', async () => {
  const arena = await openArena({ workers: false });
  const files = {};
  for (const model of ['alder', 'birch'])
    for (let at = 0; at < 100; at++)
      files[`Sums/${model}/${at}.md`] = `Tree ${model[0]} says ${at}.`;
  files['Sums/birch/41.md'] = '<!-- Only a note. -->';
  files['Sums/birch/42.md'] = 'x'.repeat(300_000);
  const flags = ['--draft', '--keep-going', '--url', arena.url];
  const judged = await blindpick(['judge', `${folderOf(files)}/Sums`, ...flags], { ADMIN_TOKEN });
  expect(judged.code, judged.stderr).toBe(0);
  const uploads = await arena.query(`select from audit_log where request like '%/outputs/%'`);
  expect(uploads).toHaveLength(40);

  const { outputs } = (await arena.admin('GET', '/seasons/sums')).body;
  const failed = outputs.filter(({ failure }) => failure);
  expect(failed.map(({ promptId, failure }) => `${promptId}: ${failure}`)).toEqual([
    expect.stringMatching(/^41: Its file has no text/),
    expect.stringMatching(/^42: The arena could not show it: it is 293 KB/),
  ]);
  for (const { competitor, promptId, url } of outputs.filter(({ failure }) => !failure))
    expect((await arena.send('GET', url)).text).toBe(files[`Sums/${competitor}/${promptId}.md`]);
});

it('answers for each file of a batch as it would for that file alone', async () => {
  const arena = await openArena({ workers: false });
  const pack = (texts) => packBatch(texts.map((text) => Buffer.from(text)));
  const kept = () => arena.query(`select from output_files where kind = 'text'`);
  const body = pack(['One', '', 'Two', 'One']);
  const checked = await arena.upload('/outputs/text/batch/check', body);
  expect(await kept()).toHaveLength(0);
  expect(await arena.upload('/outputs/text/batch', body)).toEqual(checked);
  expect(await kept()).toHaveLength(2);
  const [one, two] = [
    await arena.upload('/outputs/text', 'One'),
    await arena.upload('/outputs/text', 'Two'),
  ];
  expect(checked.files).toEqual([one, { code: 'invalid', fault: expect.any(String) }, two, one]);

  const tooMany = pack(Array(BATCH.files + 1).fill('Three'));
  for (const bad of [body.subarray(0, -1), body.subarray(0, 9), tooMany])
    expect((await arena.upload('/outputs/text/batch', bad)).error.code).toBe('invalid');
});
