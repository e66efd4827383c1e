// Kalah, as a ring of 14 hollows. A position is worth the difference between the stores.
const game = {
  positions: 150,

  read: ({ pits, stores, seat }) => ({
    turn: seat,
    ring: [...pits[0], stores[0], ...pits[1], stores[1]],
  }),
  name: (pit) => `${(pit % 7) + 1}`,
  moves: ({ turn, ring }) =>
    [5, 4, 3, 2, 1, 0].map((pit) => 7 * turn + pit).filter((pit) => ring[pit] > 0),

  play({ turn, ring: before }, pit) {
    const ring = before.slice();
    const store = 7 * turn + 6;
    let at = pit;
    for (let seeds = ring.splice(pit, 1, 0)[0]; seeds > 0; seeds--) {
      at = (at + (at === (store + 6) % 14 ? 2 : 1)) % 14;
      ring[at]++;
    }
    if (at < store && at >= store - 6 && ring[at] === 1 && ring[12 - at] > 0) {
      ring[store] += 1 + ring[12 - at];
      ring[at] = ring[12 - at] = 0;
    }
    const [near, far] = [0, 7].map((start) =>
      ring.slice(start, start + 6).reduce((sum, seeds) => sum + seeds),
    );
    const over = near === 0 || far === 0;
    const lead = ring[6] - ring[13];
    return {
      turn: at === store ? turn : 1 - turn,
      ring,
      over,
      value: over ? 100 * (lead + near - far) : lead,
    };
  },
};
