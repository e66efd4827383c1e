// Alpha-beta search: two moves ahead, then deeper until its budget of positions runs out.
let budget = 0;

// The value for seat 0. An ending that comes sooner counts for a little more.
function search(state, depth, low, high) {
  if (state.over) return state.value * (1 + depth / 100);
  const moves = depth === 0 ? [] : game.moves(state);
  if (moves.length === 0) return state.value;
  for (let index = 0; index < moves.length && low < high && budget-- > 0; index++) {
    const value = search(game.play(state, moves[index]), depth - 1, low, high);
    if (state.turn === 0) low = Math.max(low, value);
    else high = Math.min(high, value);
  }
  return state.turn === 0 ? low : high;
}

function move(view) {
  const anyMove = view.legalMoves[Math.floor(Math.random() * view.legalMoves.length)];
  if (Math.random() >= level.care) return anyMove;

  const state = game.read(view);
  const sign = view.seat === 0 ? 1 : -1;
  const options = game
    .moves(state)
    .filter((option) => view.legalMoves.includes(game.name(option)))
    .map((option) => ({
      name: game.name(option),
      next: game.play(state, option),
      luck: Math.random(),
    }))
    .sort((one, other) => sign * (other.next.value - one.next.value) || one.luck - other.luck);

  budget = Infinity;
  for (let depth = 1; depth < 20 && budget > 0 && options.length > 1; depth++) {
    let [best, bestValue] = [0, -Infinity];
    for (const [index, { next }] of options.entries()) {
      const window = sign === 1 ? [bestValue, Infinity] : [-Infinity, -bestValue];
      const value = sign * search(next, depth, ...window);
      if (budget <= 0) break;
      if (value > bestValue) [best, bestValue] = [index, value];
    }
    options.unshift(...options.splice(best, 1));
    if (depth === 1) budget = level.effort * game.positions;
  }
  return options[0]?.name ?? anyMove;
}
