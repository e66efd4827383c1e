// Just enough of a WebSocket client that ten thousand cost less than the server they measure.
import { randomBytes, randomUUID } from 'node:crypto';
import { connect } from 'node:net';

const AGENT = 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36';
const TEXT = 0x81;
const BINARY = 0x82;
const readBuffer = Buffer.alloc(256 * 1024);

/** Masked with zeros, which costs the server the same as any other mask. */
export function clientFrame(text) {
  const { length } = text;
  const header = length < 126 ? [TEXT, 128 + length] : [TEXT, 254, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([...header, 0, 0, 0, 0]), Buffer.from(text)]);
}

export const startsWith = (bytes, text) => bytes?.toString('latin1', 0, text.length) === text;

export class Viewer {
  device = randomUUID();
  upgraded = false;
  partial = undefined;
  bytesToSkip = 0;

  /** `onMessage` gets the text's bytes, valid only during the call, or null for a binary message. */
  constructor(port, number, onMessage, localAddress) {
    this.onMessage = onMessage;
    const onread = { buffer: readBuffer, callback: (length) => void this.read(length) };
    this.socket = connect({ host: '127.0.0.1', port, localAddress, noDelay: true, onread });
    const request = [
      'GET /socket.io/?EIO=4&transport=websocket HTTP/1.1',
      'Host: 127.0.0.1',
      'Connection: Upgrade',
      'Upgrade: websocket',
      'Sec-WebSocket-Version: 13',
      `Sec-WebSocket-Key: ${randomBytes(16).toString('base64')}`,
      `User-Agent: ${AGENT}`,
      `X-Forwarded-For: 10.${number >> 8}.${number & 255}.1`,
    ];
    this.socket.write(`${request.join('\r\n')}\r\n\r\n`);
  }

  send(text) {
    this.socket.write(clientFrame(text));
  }

  read(length) {
    let bytes = readBuffer.subarray(0, length);
    if (this.partial) bytes = Buffer.concat([this.partial, bytes]);
    let at = 0;
    if (!this.upgraded) {
      if (!bytes.includes('HTTP/1.1 101')) throw new Error(`Not upgraded: ${bytes}`);
      this.upgraded = true;
      at = bytes.indexOf('\r\n\r\n') + 4;
      this.onMessage(this, Buffer.from('open'));
    }
    while (at < bytes.length) {
      const taken = this.bytesToSkip > 0 ? this.skip(bytes.length - at) : this.take(bytes, at);
      if (taken === 0) break;
      at += taken;
    }
    this.partial = at < bytes.length ? Buffer.from(bytes.subarray(at)) : undefined;
  }

  /** A binary message is counted off and never copied, so its size costs the crowd little. */
  skip(available) {
    const taken = Math.min(available, this.bytesToSkip);
    if ((this.bytesToSkip -= taken) === 0) this.onMessage(this, null);
    return taken;
  }

  take(bytes, at) {
    const short = bytes[at + 1];
    const start = at + (short === 127 ? 10 : short === 126 ? 4 : 2);
    if (start > bytes.length) return 0;
    let length = short;
    if (short === 126) length = bytes.readUInt16BE(at + 2);
    if (short === 127) length = bytes.readUInt32BE(at + 6);
    if (bytes[at] === BINARY) {
      this.bytesToSkip = length;
      return start - at;
    }
    if (start + length > bytes.length) return 0;
    if (bytes[at] === TEXT) this.hear(bytes.subarray(start, start + length));
    return start + length - at;
  }

  /** It answers engine.io's open packet and its ping by itself. */
  hear(text) {
    if (text[0] === 0x30) this.send('40');
    else if (text[0] === 0x32) this.send('3');
    else this.onMessage(this, text);
  }
}
