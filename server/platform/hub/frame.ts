import type { Notices } from '../../../shared/platform/protocol.ts';

const TEXT_FRAME = 0x81;
const ENGINE_MESSAGE = '4';
const SOCKET_EVENT = '2';
const SOCKET_ACKNOWLEDGEMENT = '3';

/** An unmasked WebSocket text frame: RFC 6455, section 5.2. `bytesToFollow` are written apart. */
function textFrame(text: string, bytesToFollow = 0): Buffer {
  const length = Buffer.byteLength(text) + bytesToFollow;
  const headerBytes = length < 126 ? 2 : length < 2 ** 16 ? 4 : 10;
  const frame = Buffer.allocUnsafe(headerBytes + length - bytesToFollow);
  frame[0] = TEXT_FRAME;
  frame[1] = headerBytes === 10 ? 127 : Math.min(length, 126);
  if (headerBytes === 4) frame.writeUInt16BE(length, 2);
  if (headerBytes === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  frame.write(text, headerBytes);
  return frame;
}

/** socket.io packets, encoded once however many clients get them. */
export class Frame {
  private joined: Map<Frame, Frame> | undefined;

  static of(name: string, payload: unknown, namespace?: string): Frame {
    const prefix = namespace ? `${namespace},` : '';
    return Frame.around(SOCKET_EVENT + prefix + JSON.stringify([name, payload]));
  }

  /** For payloads that differ only in a few fields. The rest is encoded once, and never copied. */
  static sharing<Name extends keyof Notices, Shared extends keyof Notices[Name]>(
    name: Name,
    shared: Pick<Notices[Name], Shared>,
  ): (own: Omit<Notices[Name], Shared>) => Frame {
    const ending = `,${JSON.stringify(shared).slice(1)}]`;
    const endingBytes = Buffer.from(ending);
    return (own) => {
      const beginning = SOCKET_EVENT + JSON.stringify([name, own]).slice(0, -2);
      const ownBytes = textFrame(ENGINE_MESSAGE + beginning, endingBytes.length);
      return new Frame([beginning + ending], [ownBytes, endingBytes]);
    };
  }

  static acknowledging(id: number, answer: object): Frame {
    return Frame.around(`${SOCKET_ACKNOWLEDGEMENT}${id}${JSON.stringify([answer])}`);
  }

  private static around(packet: string): Frame {
    return new Frame([packet], [textFrame(ENGINE_MESSAGE + packet)]);
  }

  private constructor(
    /** As socket.io hands them to a transport. */
    readonly packets: readonly string[],
    /** As they go down a WebSocket. */
    readonly chunks: readonly Buffer[],
  ) {}

  /** Joins two frames into one write, since a write costs far more than its bytes do. */
  followedBy(next: Frame): Frame {
    this.joined ??= new Map();
    let both = this.joined.get(next);
    if (!both) {
      const bytes = Buffer.concat([...this.chunks, ...next.chunks]);
      both = new Frame([...this.packets, ...next.packets], [bytes]);
      this.joined.set(next, both);
    }
    return both;
  }
}
