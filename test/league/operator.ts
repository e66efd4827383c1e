import { expect } from 'vitest';

/** Begins a league, and gives the admin calls that tests make on it. */
export async function beginLeague(arena, games = ['connect-four']) {
  const { id } = (await arena.admin('POST', '/leagues', { name: 'Spring', games })).body;
  return operate(arena, id);
}

export function operate(arena, id) {
  const send = (method, below, body) => arena.admin(method, `/leagues/${id}${below}`, body);
  const ask = async (method, below, body) => {
    const answer = await send(method, below, body);
    expect(answer.status, answer.text).toBe(200);
    return answer.body;
  };
  const league = {
    id,
    send,
    post: (below, body = {}) => ask('POST', below, body),
    view: () => ask('GET', ''),
    progress: () => ask('GET', '/progress'),
    add: async (model, source, more) =>
      (await league.post('/import', { game: 'connect-four', model, source, ...more })).id,
    /** Waits until nothing is left to do, and gives the boards. */
    async settled(also = { toPlay: 0 }) {
      await expect.poll(league.progress).toMatchObject({ pending: 0, settled: true, ...also });
      return league.view();
    },
  };
  return league;
}
