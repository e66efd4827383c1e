import { createReadStream, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { expect, it } from 'vitest';
import { rateFile } from '../../server/ratings/index.ts';
import { afterPeriod } from '../../shared/ratings/glicko2-period.ts';
import { describeWithReferenceData, referenceData } from '../support/programs.ts';

const answersIn = (file) => JSON.parse(readFileSync(referenceData('ratings', file), 'utf8'));

async function expectAnswers(ballots, answerFile) {
  const name = basename(answerFile, '.json');
  const method = name.startsWith('fights') ? 'fights' : name;
  const prior = name === 'fights-light' ? 'light' : 'full';
  const source = createReadStream(referenceData('ratings', ballots));
  const { standings } = await rateFile(source, method, { prior, drift: true });
  const answers = answersIn(answerFile);
  expect(standings.map(({ competitor }) => competitor).sort()).toEqual(Object.keys(answers).sort());
  for (const standing of standings) {
    for (const [field, value] of Object.entries(answers[standing.competitor])) {
      const where = `${answerFile}: ${standing.competitor}'s ${field}`;
      const tolerance = field === 'volatility' ? 1e-6 : 0.01;
      expect(Math.abs(standing[field] - value), where).toBeLessThan(tolerance);
    }
  }
}

describeWithReferenceData('answers from other implementations', () => {
  it('matches every answer file', async () => {
    const files = readdirSync(referenceData('ratings'), { recursive: true }).filter((file) =>
      /\/.*\.json$/.test(file),
    );
    expect(files.length).toBeGreaterThanOrEqual(15);
    for (const file of files) await expectAnswers(`${dirname(file)}/ballots.csv`, file);
  });

  it('matches LLMFAO from its file as published', () =>
    expectAnswers('llmfao/as-published.csv', 'llmfao/bradley-terry.json'));

  it("matches Glickman's worked example", () => {
    const { player, gamesInOnePeriod, expected } = answersIn('glickman-example.json');
    const games = gamesInOnePeriod.map(({ score, ...opponent }) => ({ opponent, score }));
    const { rating, rd, volatility } = afterPeriod({ ...player, volatility: player.vol }, games);
    expect(rating).toBeCloseTo(expected.rating, 4);
    expect(rd).toBeCloseTo(expected.rd, 4);
    expect(volatility).toBeCloseTo(expected.vol, 7);
  });

  it('under drift, lets one of the 59 LLMFAO models under an RD of 60, and most reach Stable at 65', async () => {
    const source = createReadStream(referenceData('ratings/llmfao/ballots.csv'));
    const { standings } = await rateFile(source, 'glicko2', { stableRd: 65, drift: true });
    expect(standings.filter(({ rd }) => rd <= 60)).toHaveLength(1);
    const seasoned = standings.filter(({ decisive }) => decisive >= 200);
    expect(seasoned.filter(({ tier }) => tier === 'stable').length).toBeGreaterThan(
      seasoned.length / 2,
    );
  });
});
