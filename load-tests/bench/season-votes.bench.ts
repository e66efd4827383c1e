// Whether a season's ratings settle, and how far one script moves them under each cap.
import { mulberry32 } from '../../shared/platform/random.ts';
import { Glicko2Table } from '../../shared/ratings/glicko2.ts';
import { groupBy } from '../../shared/platform/grouping.ts';
import { rate } from '../../shared/ratings/rate.ts';
import {
  honestBallot,
  honestVoters,
  largestMove,
  scriptBallots,
  TRUTH,
} from '../../test/seasons/simulation.ts';
import { percent, printTable } from './report.ts';

const SCRIPTED_A_DAY = 2000;
const TRUE_STANDINGS = Object.entries(TRUTH).map(([competitor, rating]) => ({
  competitor,
  rating,
}));

const mean = (items, valueOf) =>
  items.reduce((sum, item) => sum + Number(valueOf(item)), 0) / items.length;
const seeded = (count, make) =>
  Array.from({ length: count }, (_, at) => make(mulberry32(100 + at)));

function settling(seasons) {
  const rows = [false, true].map((drift) => {
    const ended = seeded(seasons, (random) => {
      const ballots = Array.from({ length: 20_000 }, () => honestBallot(random));
      return rate(ballots, 'glicko2', { drift });
    });
    const share = (holds) => percent(mean(ended, (standings) => standings.some(holds)));
    return {
      Rule: drift ? '--drift' : 'The default',
      'A false draw': share(({ place }, above) => place !== above + 1),
      'A wrong order': share(({ competitor }, at) => competitor !== TRUE_STANDINGS[at].competitor),
      'Not all Stable': share(({ tier }) => tier !== 'stable'),
      'The largest error': mean(ended, (standings) => largestMove(standings, TRUE_STANDINGS)),
    };
  });
  printTable(rows);
}

const ninthDecile = (sizes) =>
  sizes.toSorted((one, other) => one - other)[Math.ceil(0.9 * sizes.length) - 1];

function ratedUnder(ballots, capOf) {
  const networks = groupBy(ballots, ({ networkKey }) => networkKey);
  const [table, cap] = [
    new Glicko2Table(),
    capOf([...networks.values()].map(({ length }) => length)),
  ];
  for (const ballot of ballots) {
    table.add(ballot, Math.min(1, cap / networks.get(ballot.networkKey).length));
  }
  return table.standings();
}

const RULES = {
  'No cap': (ballots) => ratedUnder(ballots, () => Infinity),
  'The ninth decile': (ballots) => ratedUnder(ballots, ninthDecile),
  Blindpick: (ballots) => rate(ballots, 'glicko2'),
};

function asScripted(ballot, choice) {
  if (choice === 'tie') return { ...ballot, choice };
  return { ...ballot, choice: TRUTH[ballot.a] < TRUTH[ballot.b] ? 'a' : 'b' };
}

function scripted(seasons) {
  const crowds = [
    { voters: 30, days: 1 },
    { voters: 300, days: 1 },
    { voters: 30, days: 20 },
    { voters: 5, days: 20 },
  ];
  const rows = crowds.flatMap(({ voters, days }) =>
    ['a', 'tie'].map((choice) => {
      const played = seeded(seasons, (random) => {
        const honest = Array.from({ length: days }, (_, day) => honestVoters(random, voters, day));
        const stuffed = (count) =>
          honest.flatMap((own, day) => [...own.flat(), ...scriptBallots(count, choice, day)]);
        const moved = (rule, count) => largestMove(rule(stuffed(count)), rule(stuffed(0)));
        const busy = ninthDecile(honest.flat().map(({ length }) => length));
        // This voter is dealt matchups as anyone is, and backs the worse of each, or calls a tie.
        const lies = (day) =>
          Array.from({ length: busy }, () => honestBallot(random, `liar on day ${day}`)).map(
            (ballot) => asScripted(ballot, choice),
          );
        const withLies = honest.flatMap((own, day) => [...own.flat(), ...lies(day)]);
        const lied = largestMove(rate(withLies, 'glicko2'), rate(stuffed(0), 'glicko2'));
        const moves = Object.entries(RULES).map(([name, rule]) => [
          name,
          moved(rule, SCRIPTED_A_DAY),
        ]);
        return { ...Object.fromEntries(moves), 'A busy voter who lies': lied };
      });
      return {
        'Honest voters a day': voters,
        Days: days,
        'The script casts': choice === 'a' ? 'Wins' : 'Ties',
        ...Object.fromEntries(
          Object.keys(played[0]).map((name) => [name, mean(played, (each) => each[name])]),
        ),
      };
    }),
  );
  printTable(rows);
}

export default function benchmark({ quick }) {
  settling(quick ? 20 : 200);
  scripted(quick ? 5 : 50);
}
