import { randomUUID } from 'node:crypto';
import type { useCases } from '@emend/core';
import { PATIENCE_MS, until } from './until';

type Calls = typeof useCases;
export type CallName = keyof Calls;
export type Input<Name extends CallName> = Parameters<Calls[Name]>[1];
export type Output<Name extends CallName> = Awaited<ReturnType<Calls[Name]>>;

/** The server's considered answer, unlike a fault. */
export class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const RETRY_MS = 50;

/** Someone at work over HTTP. Requests go to each web process in turn, and again until one is answered. */
export class Person {
  retryCount = 0;
  private cookie = '';
  private turn = 0;

  constructor(private readonly webUrls: readonly string[]) {}

  get headers() {
    return { origin: this.webUrls[0], cookie: this.cookie };
  }

  /** `only` keeps the request to one web process. */
  call<Name extends CallName>(name: Name, input: Input<Name>, only?: string): Promise<Output<Name>> {
    return this.post(`/internal/call/${name}`, input, only);
  }

  async upload(text: string): Promise<string> {
    return (await this.post<{ uploadId: string }>('/internal/upload?name=orders.csv', text)).uploadId;
  }

  async post<Answer>(path: string, body: string | object, only?: string): Promise<Answer> {
    const attempt = async () => {
      const url = only ?? this.webUrls[this.turn++ % this.webUrls.length];
      const reply = await this.send(url + path, body).catch(() => null);
      if (reply && reply.status < 500 && reply.status !== 429) return reply;
      this.retryCount++;
    };
    const { status, answer } = await until(`${path} is answered`, attempt, RETRY_MS);
    if (status !== 200) throw new Refused(status, `${path} was refused: ${answer.message}`);
    return answer;
  }

  private async send(url: string, body: string | object) {
    const isFile = typeof body === 'string';
    const response = await fetch(url, {
      method: 'POST',
      headers: { ...this.headers, 'content-type': isFile ? 'text/csv' : 'application/json' },
      body: isFile ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
    if (cookies.length > 0) this.cookie = cookies.join('; ');
    return { status: response.status, answer: JSON.parse(await response.text()) };
  }
}

export interface Team {
  /** The admin. */
  readonly curator: Person;
  /** Nobody is scored by their own verdict, so it takes a second person. */
  readonly validator: Person;
  readonly validatorId: string;
}

export async function formTeam(webUrls: readonly string[]): Promise<Team> {
  const [curator, validator, password] = [new Person(webUrls), new Person(webUrls), randomUUID()];
  await curator.post('/api/auth/sign-up/email', { name: 'Curator', email: 'curator@example.com', password });
  const email = 'validator@example.com';
  const { userId, link } = await curator.post<{ userId: string; link: string }>(
    '/internal/call/invitePerson',
    {
      name: 'Validator',
      email,
    },
  );
  await validator.post('/api/auth/reset-password', { token: link.split('/').at(-1), newPassword: password });
  await validator.post('/api/auth/sign-in/email', { email, password });
  return { curator, validator, validatorId: userId };
}
