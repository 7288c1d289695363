import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import type { RequestListener } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { generate } from 'selfsigned';

let made: Promise<{ key: string; cert: string }> | undefined;

/** Signed by itself, for 127.0.0.1 alone. */
export function certificate() {
  made ??= generate([{ name: 'commonName', value: 'Emend tests' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [
      { name: 'basicConstraints', cA: true },
      { name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] },
    ],
  }).then(({ private: key, cert }) => ({ key, cert }));
  return made;
}

/** As key.pem and cert.pem. */
export async function writeCertificate(folder: string): Promise<void> {
  for (const [name, text] of Object.entries(await certificate()))
    await writeFile(join(folder, `${name}.pem`), text);
}

/** A server on loopback, which those trust who are given `ca`. */
export async function startHttps(handler: RequestListener) {
  const { key, cert } = await certificate();
  const server = createServer({ key, cert }, handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const stop = async () => {
    server.closeAllConnections();
    await once(server.close(), 'close');
  };
  return { url: `https://127.0.0.1:${port}`, port, ca: cert, stop };
}
