import { setFlagsFromString } from 'node:v8';
import { closeServices, servicesFromEnvironment } from '@emend/core';
import { createPool } from '@emend/engine/pool';
import { FOR_LARGE_TABLES } from '@emend/engine/v8-flags';
import { z } from 'zod';
import { startLeaseGuard } from './lease-guard';
import { startWorker } from './start-worker';

/** With less, a thread could not load the engine, and its tasks would wait for ever. */
const MIN_MEMORY_MB = 10;

const setting = (name: string, min = 1) =>
  z.coerce
    .number(`${name} must be a number`)
    .int()
    .min(min, `${name} must be ${min} or more`)
    .optional()
    .parse(process.env[name] || undefined);
const [threads, memoryMb] = [setting('EMEND_THREADS'), setting('EMEND_THREAD_MEMORY_MB', MIN_MEMORY_MB)];

setFlagsFromString(FOR_LARGE_TABLES);
const services = servicesFromEnvironment();
// A consumer whose first connection to Postgres fails never tries again, so it is better not to start.
await services.queue.ping();
// Where it shares a machine with the web app, people come before computing. The main thread holds locks, so it keeps up.
const pool = createPool({ threads, memoryMb, niceIncrement: 19 });
const leases = startLeaseGuard(services, process.env.DATABASE_URL as string);
const worker = startWorker(services, pool, { guard: leases.around });
// Node would print the error's message, which may quote data.
process.on('uncaughtException', (error) => {
  services.log.fatal({ err: error }, 'The worker stopped');
  process.exit(1);
});

await new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
await worker.stop();
await Promise.all([pool.close(), leases.close()]);
await closeServices(services);
// A client that is still trying to reach Redis would keep the process alive.
process.exit();
