import { mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import getPort from 'get-port';
import { readConfig } from '../../apps/launcher/src/config';
import { waitUntilHealthy } from '../../apps/launcher/src/health';
import { production } from '../../apps/launcher/src/modes';
import { serve } from '../../apps/launcher/src/serve';
import { Client } from './client';
import { timeConnection } from './connection';
import { timeCrowd } from './crowd';
import { timeHeavyRequests } from './heavy-requests';
import { timeLargeTable } from './large-table';

const { only, rows, seconds } = new Command('bench:app')
  .description('Times the built app over HTTP, on a database of its own.')
  .addOption(new Option('--only <part>').choices(['large', 'heavy', 'crowd', 'connection']))
  .option(
    '--rows <count>',
    'instead of 1,000,000 for the large table and the connection, and 200,000 for the others',
    Number,
  )
  .option('--seconds <count>', 'for which the crowd works', Number, 60)
  .parse()
  .opts<{ only?: string; rows?: number; seconds: number }>();

const folder = await mkdtemp(join(tmpdir(), 'emend-bench-'));
const port = await getPort({ host: '127.0.0.1' });
// Emptied, so that it never reaches the servers of a real installation.
const own = {
  DATABASE_URL: '',
  REDIS_URL: '',
  EMEND_HOST: '',
  EMEND_URL: '',
  EMEND_DATA_DIR: folder,
  PORT: `${port}`,
};
const config = readConfig({ ...process.env, ...own }, folder);
const stop = new AbortController();
const serving = serve(config, production, { signal: stop.signal, report() {} });

async function measure() {
  await waitUntilHealthy(config.localUrl, stop.signal);
  console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`);
  const admin = await Client.firstAdmin(config.url);
  if (!only || only === 'large') await timeLargeTable(admin, rows ?? 1_000_000, folder);
  if (!only || only === 'heavy') await timeHeavyRequests(admin, rows ?? 200_000);
  if (!only || only === 'crowd') await timeCrowd(admin, rows ?? 200_000, seconds);
  if (!only || only === 'connection') await timeConnection(admin, rows ?? 1_000_000);
}

try {
  await Promise.race([measure(), serving]);
} finally {
  stop.abort();
  await serving.finally(() => rm(folder, { recursive: true, force: true }));
}
