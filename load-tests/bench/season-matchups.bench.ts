// The matchup chooser beside uniform random pairing, on simulated crowds with known strengths.
import { mulberry32, shuffled } from '../../shared/platform/random.ts';
import { Glicko2Table } from '../../shared/ratings/glicko2.ts';
import { MatchupChooser } from '../../shared/seasons/chooser.ts';
import { figure, median, percent, printTable, verdict } from './report.ts';

const PROMPTS = 12;
const BALLOTS_PER_VOTER = 10;
const GIVE_UP_AT = 20_000;
const [TIES, BOTH_BAD] = [0.08, 0.05];
/** How far one output may lie from its maker's strength, in rating points. */
const LUCK = 120;

const FIELDS = {
  '6 tools, 80 apart': [0, 80, 160, 240, 320, 400],
  '8 tools, uneven gaps': [0, 150, 200, 330, 370, 520, 580, 760],
  '12 tools, 60 apart': Array.from({ length: 12 }, (_, index) => 60 * index),
  '16 tools, 80 apart': Array.from({ length: 16 }, (_, index) => 80 * index),
};

function makeSeason(strengths, random) {
  // Dealt at random, so that no order of names can help either way of pairing.
  const tools = shuffled(strengths, random).map((strength, index) => ({
    id: `t${index}`,
    strength,
  }));
  const prompts = Array.from({ length: PROMPTS }, (_, index) => `p${index}`);
  const quality = new Map();
  for (const { id, strength } of tools) {
    shuffled(prompts, random).forEach((prompt, index) => {
      quality.set(`${id} ${prompt}`, strength + LUCK * ((2 * index) / (PROMPTS - 1) - 1));
    });
  }
  const matchups = tools.flatMap(({ id: first }, index) =>
    tools.slice(index + 1).flatMap(({ id: second }) =>
      prompts.map((promptId) => ({
        id: `${first} ${second} ${promptId}`,
        promptId,
        first,
        second,
      })),
    ),
  );
  const order = tools.toSorted((one, other) => other.strength - one.strength).map(({ id }) => id);
  return { matchups, quality, order };
}

function judge({ first, second, promptId }, quality, random) {
  const mood = random();
  if (mood < TIES + BOTH_BAD) return mood < TIES ? 'tie' : 'both_bad';
  const gap = quality.get(`${second} ${promptId}`) - quality.get(`${first} ${promptId}`);
  return random() < 1 / (1 + 10 ** (gap / 400)) ? 'a' : 'b';
}

function uniform(matchups) {
  const choose = (_progress, shown, random) => {
    for (;;) {
      const matchup = matchups[Math.floor(random() * matchups.length)];
      if (!shown.has(matchup.id)) return matchup;
    }
  };
  return { choose };
}

/** The ballots until everyone is ranked, and until they first also stand in their true order. */
function simulate(strengths, pairing, seed) {
  const random = mulberry32(seed);
  const { matchups, quality, order } = makeSeason(strengths, random);
  const [chooser, table, shown] = [pairing(matchups), new Glicko2Table(), new Set()];
  const judged = new Map();
  let ranked = Infinity;
  for (let ballots = 0; ballots < GIVE_UP_AT; ballots++) {
    const roster = table.standings({ roster: order });
    if (roster.every(({ place }) => place !== null)) {
      ranked = Math.min(ranked, ballots);
      const right = roster.every(({ competitor }, index) => competitor === order[index]);
      if (right) return { ranked, ordered: ballots };
    }
    if (shown.size === BALLOTS_PER_VOTER) shown.clear();
    const matchup = chooser.choose({ roster, judged }, shown, random);
    shown.add(matchup.id);
    judged.set(matchup.id, (judged.get(matchup.id) ?? 0) + 1);
    table.add({ a: matchup.first, b: matchup.second, choice: judge(matchup, quality, random) });
  }
  return { ranked, ordered: Infinity };
}

export default function run({ quick }) {
  const seeds = Array.from({ length: quick ? 5 : 200 }, (_, index) => index + 1);
  const rows = Object.entries(FIELDS).map(([field, strengths]) => {
    const [chosen, random] = [(matchups) => new MatchupChooser(matchups), uniform].map(
      (pairing) => {
        const runs = seeds.map((seed) => simulate(strengths, pairing, seed));
        return {
          ranked: median(runs.map(({ ranked }) => ranked)),
          ordered: median(runs.map(({ ordered }) => ordered)),
          unfinished: runs.filter(({ ordered }) => ordered === Infinity).length / runs.length,
        };
      },
    );
    return {
      Field: field,
      'All ranked: chooser / uniform': `${figure(chosen.ranked)} / ${figure(random.ranked)}`,
      'And in order': `${figure(chosen.ordered)} / ${figure(random.ordered)}`,
      Ratio: chosen.ordered / random.ordered,
      Unfinished: `${percent(chosen.unfinished)} / ${percent(random.unfinished)}`,
      'Fewer than uniform': verdict(chosen.ordered < random.ordered),
    };
  });
  console.log(
    `Median ballots over ${seeds.length} seasons, each cut off at ${figure(GIVE_UP_AT)}.\n`,
  );
  printTable(rows);
}
