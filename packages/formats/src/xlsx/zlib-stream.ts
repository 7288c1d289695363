import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import { createDeflateRaw, createGzip } from 'node:zlib';

/**
 * A `CompressionStream` that takes a level, for which zip.js would use WebAssembly on this thread. Node's zlib is several
 * times as quick, and works on another thread while the next chunks are made.
 */
export class ZlibStream extends TransformStream<Uint8Array, Uint8Array> {
  static supportedFormats = ['gzip', 'deflate-raw'];
  /** Of such a class the library asks for gzip, and takes the checksum from that, rather than work it out. */
  static requiresModule = true;

  constructor(format: string, { level }: { level?: number } = {}) {
    const options = { level, chunkSize: 2 ** 17, writableHighWaterMark: 2 ** 21 };
    const zlib = format === 'gzip' ? createGzip(options) : createDeflateRaw(options);
    // Not passed on as it comes, since the reader may have gone by then.
    const output: Buffer[] = [];
    zlib.on('data', (packed) => output.push(packed));
    super({
      start(controller) {
        zlib.on('error', (error) => controller.error(error));
      },
      async transform(chunk, controller) {
        if (!zlib.write(chunk)) await once(zlib, 'drain');
        for (const packed of output.splice(0)) controller.enqueue(packed);
      },
      async flush(controller) {
        await finished(zlib.end());
        for (const packed of output.splice(0)) controller.enqueue(packed);
      },
    });
  }
}
