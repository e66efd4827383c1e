// Small players for Connect Four and Kalah, whose faults and strengths are known.
export const player = (body) => `function move(view) { ${body} }`;

export const FIRST = player('return view.legalMoves[0];');
export const LAST = player('return view.legalMoves.at(-1);');
export const BROKEN = player('return view.board.nothing.here;');

/** Uses about this many steps on each move. */
export const spending = (steps) =>
  player(`for (let step = 0; step < ${steps / 2}; step++); return view.legalMoves[0];`);

/** Plays from the openings of its trial, and stalls after any other. */
export function stalling(trialOpenings) {
  return player(`
    const known = ${JSON.stringify(trialOpenings.map(String))};
    while (!known.includes(String(view.history.slice(0, 2))));
    return view.legalMoves[0];`);
}
