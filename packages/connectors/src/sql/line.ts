import { isIP, Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { type ConnectionOptions, checkServerIdentity } from 'node:tls';
import { guarded } from '../address';
import { ConnectorError, networkError, timedOut } from '../connector-error';
import { SILENCE_MS } from '../limits';
import type { Settings } from '../schema';
import { tooLarge } from './json-lines';

type Database = Settings<'postgres' | 'mysql'>;

const MAX_BATCH_MEGABYTES = 500;

/** A driver's socket, with what drivers lack: the guard, a signal, and an end to waiting. */
export class Line {
  readonly socket = new Socket();
  private readonly waiting = new Set<(reason: unknown) => void>();
  private readonly onAbort = () => this.close(this.signal?.reason);
  private readonly address;
  /** Since the driver was last waited for. */
  private byteCount = 0;
  private ended?: { reason: unknown };

  /** `wordAnswer` words an error that the server sent, and gives nothing for any other. */
  constructor(
    private readonly settings: Database,
    private readonly wordAnswer: (error: unknown) => ConnectorError | undefined,
    private readonly signal?: AbortSignal,
  ) {
    signal?.throwIfAborted();
    this.address = { ...guarded(settings.host), port: settings.port, noDelay: true, keepAlive: true };
    signal?.addEventListener('abort', this.onAbort);
  }

  dial(): Socket {
    return Socket.prototype.connect.call<Socket, [typeof this.address], Socket>(this.socket, this.address);
  }

  get tls(): ConnectionOptions | undefined {
    const { tls, ca, host } = this.settings;
    if (tls === 'off') return undefined;
    return {
      ca: ca || undefined,
      rejectUnauthorized: tls === 'verify',
      servername: isIP(host) ? undefined : host,
      checkServerIdentity: (_, certificate) => checkServerIdentity(host, certificate),
    };
  }

  /** Waits for the driver, but not past the limit, the signal or the line's end. */
  wait<Result>(work: () => Promise<Result>, limitMs = SILENCE_MS): Promise<Result> {
    if (this.ended) return Promise.reject(this.ended.reason);
    this.byteCount = 0;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.close(timedOut(this.settings.host)), limitMs);
      const settle = () => {
        clearTimeout(timer);
        this.waiting.delete(fail);
      };
      const fail = (reason: unknown) => {
        settle();
        reject(reason);
      };
      this.waiting.add(fail);
      work()
        .finally(settle)
        .then(resolve, (error) => fail(this.word(error)));
    });
  }

  /** A driver holds a batch of rows whole, and one value may be a gigabyte. `stream` is what it reads. */
  limitBytes(stream: Readable): void {
    stream.on('data', ({ length }: Buffer) => {
      this.byteCount += length;
      if (this.byteCount > MAX_BATCH_MEGABYTES * 2 ** 20)
        this.close(tooLarge('One batch of the source’s rows', MAX_BATCH_MEGABYTES, 'MB'));
    });
  }

  /** For a driver's `error` event, which may come while no call of its own is waiting. */
  readonly fail = (error: unknown) => this.close(this.word(error));

  close(reason: unknown = new ConnectorError('unreachable', 'The connection is closed.')): void {
    this.ended ??= { reason };
    this.signal?.removeEventListener('abort', this.onAbort);
    for (const fail of this.waiting) fail(this.ended.reason);
    this.socket.destroy();
  }

  private word(error: unknown): ConnectorError {
    return this.wordAnswer(error) ?? networkError(error, this.settings.host);
  }
}
