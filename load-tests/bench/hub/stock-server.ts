// socket.io as it comes: no options, no handlers and no state.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Server } from 'socket.io';
import { systemClock } from '../../../server/platform/clock.ts';
import { memoryInUse } from './meters.ts';
import { offer } from './rig.ts';

const server = createServer();
const io = new Server(server);

offer({
  memoryInUse,

  async listen() {
    await once(server.listen({ host: '127.0.0.1', port: 0, backlog: 65_535 }), 'listening');
    return server.address().port;
  },

  greetWith: (snapshot) => void io.on('connection', (socket) => socket.emit('snapshot', snapshot)),

  async revealAt(instant, { payload, base64 }) {
    const reveal = payload ?? Buffer.from(base64, 'base64');
    await systemClock.until(instant, new AbortController().signal);
    io.emit('reveal', reveal);
  },
});
