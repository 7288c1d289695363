import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { createTestDatabase } from '@emend/database/testing';
import { afterAll, inject } from 'vitest';
import { connectServices } from '../connect';
import type { Run } from '../generated/client';
import { claimRun } from '../platform/runs/lease';
import { closeServices, type Services } from '../platform/services/services';
import type { SignedInContext } from '../platform/use-case';
import { storeUpload } from '../tables/uploads/store-upload';
import { relayTo } from './relay';

type Settings = Parameters<typeof connectServices>[0];

declare module 'vitest' {
  interface ProvidedContext {
    redisUrl?: string;
  }
}

/** Services on a fresh database. The queue is on Redis in the Vitest project that provides one. */
export async function createTestServices() {
  const database = await createTestDatabase();
  const settings: Settings = {
    databaseUrl: database.url,
    redisUrl: inject('redisUrl'),
    redisPrefix: `test-${randomUUID()}`,
    logLevel: process.env.EMEND_LOG_LEVEL || 'silent',
    secret: 'a secret that signs the sessions of tests',
    publicUrl: 'https://emend.example.test',
  };
  const opened: Services[] = [];
  /** What another process would have: its own connections and its own cache. */
  const connect = (changes: Partial<Settings> = {}) => {
    opened.push(connectServices({ ...settings, ...changes }));
    return opened[opened.length - 1];
  };
  /** Services whose queue, and nothing else, the test can take down. It starts down. */
  const connectWithOutage = async () => {
    const { url, setUp } = await relayTo(settings.redisUrl ?? settings.databaseUrl);
    setUp(false);
    const { queue } = connect(settings.redisUrl ? { redisUrl: url } : { databaseUrl: url });
    return { services: { ...connect(), queue }, setUp };
  };
  const close = async () => {
    await Promise.all(opened.map(closeServices));
    await database.drop();
  };
  return { ...connect(), settings, connect, connectWithOutage, close };
}

export type TestServices = Awaited<ReturnType<typeof createTestServices>>;

export async function addPerson(services: Services, name: string, isAdmin = false): Promise<SignedInContext> {
  const id = randomUUID();
  await services.db.user.create({ data: { id, name, isAdmin, email: `${id}@example.com` } });
  return { ...services, actor: { id, name, isAdmin } };
}

/** Services for a whole test file, and their admin, Ada. */
export async function setUpFile() {
  const services = await createTestServices();
  afterAll(services.close);
  return { services, ada: await addPerson(services, 'Ada', true) };
}

export async function upload(admin: SignedInContext, text: string, name = 'table.csv'): Promise<string> {
  const bytes = Readable.from([Buffer.from(text)]);
  return (await storeUpload(admin, { name, bytes, maxBytes: Number.MAX_SAFE_INTEGER })).uploadId;
}

/** Claims a run as a worker would, and throws if it cannot. */
export async function claim(services: Services, runId: string): Promise<Run> {
  const run = await claimRun(services, runId, 'test');
  if (!run) throw new Error('The run could not be claimed');
  return run;
}

/** As if the run's worker had died long ago. */
export async function expireLease({ db }: Services, runId: string): Promise<void> {
  await db.run.update({ where: { id: runId }, data: { leaseUntil: new Date(0) } });
}
