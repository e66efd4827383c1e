import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { bySide, SIDES } from '../../shared/ballots/choices.ts';
import type { PublishedBallot } from '../../shared/open-data/ballots.ts';
import type { Noted } from '../../shared/open-data/redaction.ts';
import { controlledSchema } from '../../shared/ratings/protocol.ts';
import { showingCommitment } from '../../shared/seasons/commitment.ts';
import { labelsOf, planSchema, slotOf } from '../../shared/seasons/plan.ts';
import { outputViewSchema } from '../../shared/seasons/protocol.ts';
import { Scoreboard, type Results } from '../../shared/seasons/scoreboard.ts';
import type { Audit } from '../open-data/verify/audit.ts';
import type { Bundle, ChainCheck } from '../open-data/verify/chain.ts';
import { recountBallots } from '../open-data/verify/recount.ts';
import { readRedactable } from '../open-data/verify/redacted.ts';
import { checkServedFiles, servedHash } from '../open-data/verify/served-files.ts';
import { standingsDifferences, standingsSchema } from '../open-data/verify/standings.ts';

const seasonFileSchema = z.object({
  plan: planSchema,
  /** A file that does not say is from when every season drifted. */
  rating: z.object({ drift: z.boolean().default(true) }),
  outputs: z.array(outputViewSchema),
  matchups: z.array(
    z.object({ id: z.string(), promptId: z.string(), first: z.string(), second: z.string() }),
  ),
});
type SeasonFile = z.output<typeof seasonFileSchema> & Noted;

const standingsFileSchema = z.looseObject({
  ballots: z.number(),
  standings: standingsSchema,
  waiting: standingsSchema,
  pValues: z.array(z.object({ a: z.string(), b: z.string(), p: z.number() })),
  bradleyTerry: z.looseObject({ standings: standingsSchema }),
  categories: z.array(z.object({ category: z.string(), standings: standingsSchema })),
  controlled: controlledSchema.optional(),
});
type StandingsFile = z.output<typeof standingsFileSchema>;

/** Every published table as rows with one key, so that one comparison serves them all. */
function rowsOf(results: StandingsFile | Results) {
  const within = (table: string, rows: { competitor: string }[]) =>
    rows.map((row) => ({ ...row, competitor: `${row.competitor} (${table})` }));
  return [
    { competitor: 'the season', ballots: results.ballots },
    ...results.standings,
    ...within('without a ballot', results.waiting),
    ...within('Bradley-Terry', results.bradleyTerry.standings),
    ...within('controlled', results.controlled?.standings ?? []),
    ...within(
      'effect',
      results.controlled?.biases.map((bias) => ({ ...bias, competitor: bias.name })) ?? [],
    ),
    ...results.categories.flatMap(({ category, standings }) => within(category, standings)),
    ...results.pValues.map(({ a, b, p }) => ({ competitor: `${a} against ${b}`, p })),
  ];
}

async function refit(
  bundle: Bundle,
  { plan, rating, matchups, outputs }: SeasonFile,
  stated: StandingsFile,
  audit: Audit,
) {
  const pairings = new Map(
    matchups.map(({ id, promptId, first, second }) => [
      id,
      { promptId, competitors: { a: first, b: second } },
    ]),
  );
  const copies = new Map(outputs.map((output) => [slotOf(output), output.copy?.sha256]));
  const commitmentOf = ({ fightId, promptId, competitors }: PublishedBallot) => {
    const shown = bySide((side) => {
      const competitor = competitors[side];
      return { competitor, copyHash: copies.get(slotOf({ competitor, promptId })) ?? null };
    });
    return showingCommitment(fightId, shown, bundle.manifest.sample);
  };

  const { names, categories } = labelsOf(plan);
  const board = new Scoreboard(plan, { ...rating, outputs: stated.controlled && outputs });
  await recountBallots(bundle, pairings, audit, (ballot) => {
    if (ballot.reason === null) board.add({ ...ballot, ...ballot.competitors });
    if (ballot.category !== undefined && ballot.category !== categories.get(ballot.promptId)) {
      const fault = `ballot ${ballot.position} has another category than its prompt`;
      audit.fault('ballot', bundle.label, fault);
    }
    const { competitors, names: written } = ballot;
    if (written && SIDES.some((side) => written[side] !== names.get(competitors[side]))) {
      const fault = `ballot ${ballot.position} has other names than its competitors`;
      audit.fault('ballot', bundle.label, fault);
    }
    const receipt = audit.receipts.get(ballot.ballotId);
    if (receipt && receipt.commitment !== commitmentOf(ballot)) {
      const fault = `ballot ${ballot.position} has other names or files than its receipt was given for`;
      audit.fault('receipt', bundle.label, fault);
    }
  });
  return board.results();
}

/** What the arena serves today must be what it froze. */
async function checkServed(
  bundle: Bundle,
  season: SeasonFile,
  stated: StandingsFile,
  audit: Audit,
) {
  const { arena } = audit;
  if (!arena) return;
  const { id } = season.plan;
  const served = await arena.json(`/api/v1/seasons/${id}/standings`, standingsFileSchema);
  if (!isDeepStrictEqual(served, stated)) {
    audit.fault('served', bundle.label, 'the standings that it serves are not the frozen ones');
  }
  const votes = bundle.manifest.files.find(({ name }) => name === 'votes.csv');
  const path = `/data/seasons/${id}/votes.csv`;
  if (votes && (await servedHash(arena, path)) !== votes.sha256) {
    audit.fault('served', bundle.label, 'votes.csv, as served, is not the frozen one');
  }
  for (const output of season.outputs) {
    if (season.takenDown?.[slotOf(output)] !== undefined) continue;
    await checkServedFiles(audit, bundle.label, slotOf(output), output);
  }
}

export const checkSeason: ChainCheck = async (bundles, audit) => {
  for (const bundle of bundles) {
    const season = await readRedactable(bundle, 'season.json', seasonFileSchema, audit);
    const stated = await bundle.json('standings.json', standingsFileSchema);
    const results = await refit(bundle, season, stated, audit);
    for (const difference of standingsDifferences(rowsOf(stated), rowsOf(results))) {
      audit.fault('standings', bundle.label, difference);
    }
    await checkServed(bundle, season, stated, audit);
  }
};
