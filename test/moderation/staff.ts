import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';
import { newPerson } from '../support/client.ts';

/** A new account, signed in. Its `send` carries the cookie as the console's own page would. */
export async function signedIn(arena, name, role = 'moderator') {
  const { password } = (await arena.admin('POST', '/moderators', { name, role })).body;
  const answer = await arena.post('/sign-in', { name, password });
  const [cookie] = answer.headers.get('set-cookie').split(';');
  const send = (method, path, body) =>
    arena.send(method, `/api/v1/admin${path}`, body, { cookie, origin: arena.url });
  return { password, cookie, send };
}

/** The console's socket, once it has been let in or refused. */
export async function openConsole({ url }, extraHeaders) {
  const options = { extraHeaders, forceNew: true, transports: ['websocket'], reconnection: false };
  const socket = io(`${url}/console`, options);
  onTestFinished(() => void socket.close());
  const heard = [];
  socket.onAny((name, payload) => heard.push({ name, payload }));
  const refusal = await new Promise((resolve) => {
    socket.on('connect', resolve).on('connect_error', ({ data }) => resolve(data.code));
  });
  const last = (wanted) => heard.findLast(({ name }) => name === wanted)?.payload;
  return { socket, refusal, heard, last };
}

/** A script on one address that changes its user agent for every pick. */
export const stuffer = () => ({ ...newPerson(), 'x-forwarded-for': '203.0.113.9' });

export const pickMany = (arena, fightId, choice, count, person = newPerson) =>
  Promise.all(Array.from({ length: count }, () => arena.pick(fightId, choice, person())));
