import { closeServices, servicesFromEnvironment } from '@emend/core';
import { createPool } from '@emend/engine/pool';
import { z } from 'zod';
import { startWorker } from './start-worker';

const threads = z.coerce
  .number('EMEND_THREADS must be a number')
  .int()
  .positive()
  .optional()
  .parse(process.env.EMEND_THREADS || undefined);
const services = servicesFromEnvironment();
// A consumer whose first connection to Postgres fails never tries again, so it is better not to start.
await services.queue.ping();
const pool = createPool({ threads });
const worker = startWorker(services, pool);

await new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
await worker.stop();
await pool.close();
await closeServices(services);
// A client that is still trying to reach Redis would keep the process alive.
process.exit();
