import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { useCases } from '../../packages/core/src';

type UseCases = typeof useCases;
export type Input<Name extends keyof UseCases> = Parameters<UseCases[Name]>[1];
export type Output<Name extends keyof UseCases> = Awaited<ReturnType<UseCases[Name]>>;

const PASSWORD = 'a benchmark password';

class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(`${status} ${message}`);
  }
}

/** One signed-in person, who makes the requests that the pages make. */
export class Client {
  private cookie = '';
  /** Is told how long each call took. */
  onCall?: (name: string, ms: number) => void;

  constructor(readonly url: string) {}

  private async post(path: string, body: string | Blob, type = 'application/json') {
    const headers = { origin: this.url, cookie: this.cookie, 'content-type': type };
    const response = await fetch(this.url + path, { method: 'POST', headers, body });
    const text = await response.text();
    if (!response.ok) throw new Refused(response.status, `${path}: ${text}`);
    this.cookie ||= response.headers
      .getSetCookie()
      .map((cookie) => cookie.split(';')[0])
      .join('; ');
    return JSON.parse(text);
  }

  /** Fifty people signing in within seconds are asked to wait. */
  private async enter(path: string, input: object): Promise<void> {
    await this.post(`/api/auth/${path}`, JSON.stringify(input)).catch(async (error) => {
      if (!(error instanceof Refused && error.status === 429)) throw error;
      await sleep(2000);
      await this.enter(path, input);
    });
  }

  static async firstAdmin(url: string): Promise<Client> {
    const admin = new Client(url);
    await admin.enter('sign-up/email', { name: 'Admin', email: 'admin@example.com', password: PASSWORD });
    return admin;
  }

  async invite(name: string): Promise<{ client: Client; userId: string }> {
    const email = `${randomUUID()}@example.com`;
    const { userId, link } = await this.post('/internal/call/invitePerson', JSON.stringify({ name, email }));
    const client = new Client(this.url);
    await client.enter('reset-password', { token: link.split('/').at(-1), newPassword: PASSWORD });
    await client.enter('sign-in/email', { email, password: PASSWORD });
    return { client, userId };
  }

  async call<Name extends keyof UseCases>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    const start = performance.now();
    return this.post(`/internal/call/${name}`, JSON.stringify(input)).finally(() =>
      this.onCall?.(name, performance.now() - start),
    );
  }

  /** Reads the file to its end. */
  async download(tableId: string, query: string): Promise<void> {
    const response = await fetch(`${this.url}/internal/download/${tableId}?${query}`, {
      headers: { cookie: this.cookie },
    });
    if (!response.ok) throw new Refused(response.status, await response.text());
    await response.body?.pipeTo(new WritableStream());
  }

  async upload(name: string, file: Blob): Promise<string> {
    // Making the file may have taken so long that the server has closed an idle connection, unnoticed so far.
    await sleep(10);
    return (await this.post(`/internal/upload?name=${name}.csv`, file, 'text/csv')).uploadId;
  }

  /** From the first byte sent until the table's first page is there. */
  async importFile(name: string, file: Blob): Promise<string> {
    const uploadId = await this.upload(name, file);
    return this.opened(await this.call('startImport', { uploadId, name, settings: {} }));
  }

  /** The two requests for which a table's page waits. */
  async openTable(tableId: string): Promise<void> {
    await this.call('getTable', { tableId });
    await this.call('readRows', { tableId, offset: 0, limit: 100 });
  }

  /** Waits for an import, and reads its table's first page. */
  async opened({ runId }: { runId: string }): Promise<string> {
    for (;;) {
      const { tableId, error } = await this.call('getRun', { runId });
      if (error) throw new Error(error);
      if (tableId) {
        await this.openTable(tableId);
        return tableId;
      }
      await sleep(250);
    }
  }

  /** Until the table's runs have ended. */
  async settled(tableId: string): Promise<Output<'getTable'>> {
    for (;;) {
      const table = await this.call('getTable', { tableId });
      if (table.run.error) throw new Error(table.run.error);
      if (!table.run.isActive) return table;
      await sleep(table.pollMs);
    }
  }
}

export const writeOn = (tableId: string, basedOn: number) => ({
  tableId,
  basedOn,
  idempotencyKey: randomUUID(),
});
