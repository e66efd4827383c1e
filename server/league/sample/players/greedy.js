// Takes the move that looks best straight away, and never thinks of the reply.
function move(view) {
  const anyOf = (moves) => moves[Math.floor(Math.random() * moves.length)];
  if (Math.random() >= level.care) return anyOf(view.legalMoves);

  const state = game.read(view);
  const sign = view.seat === 0 ? 1 : -1;
  const options = game
    .moves(state)
    .filter((option) => view.legalMoves.includes(game.name(option)))
    .map((option) => ({ name: game.name(option), value: sign * game.play(state, option).value }));
  const best = Math.max(...options.map(({ value }) => value));
  const names = options.filter(({ value }) => value === best).map(({ name }) => name);
  return anyOf(names.length > 0 ? names : view.legalMoves);
}
