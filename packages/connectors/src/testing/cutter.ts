import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

interface Cut {
  /** `up` is towards the server. */
  readonly way: 'up' | 'down';
  /** Given each chunk, and the bytes that have gone that way, this one's included. */
  readonly when: (chunk: Buffer, total: number) => boolean;
  /** Passes nothing more, but leaves the connection open. */
  readonly stalls?: boolean;
}

/** A proxy to a port on loopback. It passes everything, but for one connection after each call of `cut`. */
export async function startCutter(target: number) {
  const sockets = new Set<Socket>();
  let planned: (Cut & { total: number; done: () => void }) | undefined;
  const server = createServer((client) => {
    const ends = [client, connect(target, '127.0.0.1')];
    let isCut = false;
    for (const [at, from] of ends.entries()) {
      const to = ends[1 - at];
      sockets.add(from.setNoDelay());
      from.on('error', () => {}).on('close', () => to.end());
      from.on('data', (chunk) => {
        const cut = planned?.way === (from === client ? 'up' : 'down') ? planned : undefined;
        if (cut) cut.total += chunk.length;
        if (cut?.when(chunk, cut.total)) {
          [isCut, planned] = [true, undefined];
          // In good order, as that is the cut that could pass for the end.
          if (!cut.stalls) for (const end of ends) end.end();
          cut.done();
        }
        if (!isCut) to.write(chunk);
      });
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    /** Settles once the cut is made. */
    cut: (cut: Cut) =>
      new Promise<void>((done) => {
        planned = { ...cut, total: 0, done };
      }),
    async stop() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
    },
  };
}
