import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { seededRandom } from '@emend/table';
import getPort from 'get-port';
import { formTeam } from '../../faults/person';
import { until } from '../../faults/until';
import { Work } from '../../faults/work';
import type { Folder } from './folder';

const POLL_MS = 250;
/** Longer than the launcher waits for its parts, as its own message says which one is late. */
const START_MS = 300_000;

export async function checkServer(
  folder: Folder,
  { hidesPostgres }: { hidesPostgres: boolean },
): Promise<void> {
  const port = await getPort({ host: '127.0.0.1' });
  const url = `http://127.0.0.1:${port}`;
  const settings = {
    PORT: String(port),
    ...(hidesPostgres && { EMEND_POSTGRES_PATH: folder.at('nowhere') }),
  };

  await whileRunning(folder.start('serve', settings), `Emend is ready at ${url}`, async (server) => {
    if (hidesPostgres) assert(server.hasSaid('the Postgres from npm'));
    const health = await fetch(`${url}/api/health`);
    assert.deepEqual(await health.json(), { ok: true, database: 'up', queue: 'up', worker: 'up' });
    await checkFirstPage(url);
    await whileRunning(folder.start('worker'), 'Started a worker', () => cleanTable(url));
    await folder.emend(['backup', 'backup.zip']);
  });
  await assert.rejects(fetch(url), 'The web app has stopped');
  assert(existsSync(folder.at('.emend/postgres/data/PG_VERSION')), 'The data is in the current folder');
  assert(existsSync(folder.at('.emend/.gitignore')), 'Git would leave it out');
  assert(!existsSync(folder.at('.emend/postgres/data/postmaster.pid')), 'Postgres has stopped');

  await folder.emend(['restore', 'backup.zip'], { ...settings, EMEND_DATA_DIR: 'restored' });
}

type Running = ReturnType<Folder['start']>;

async function whileRunning(command: Running, readyWords: string, work: (command: Running) => Promise<void>) {
  try {
    await until(`it says "${readyWords}"`, async () => command.hasSaid(readyWords), POLL_MS, START_MS);
    await work(command);
  } finally {
    await command.stop();
  }
  assert.equal(await command.stop(), 0, 'A command that is asked to stop exits with 0');
}

/** The health check would pass without the scripts and styles, which the build has to copy in. */
async function checkFirstPage(url: string) {
  const page = await fetch(url);
  assert.equal(page.status, 200);
  const assets = new Set((await page.text()).match(/\/_next\/static\/[^"\\]+/g));
  assert(assets.size > 0, 'The first page has scripts');
  for (const path of assets) assert.equal((await fetch(url + path, { method: 'HEAD' })).status, 200, path);
}

async function cleanTable(url: string) {
  const work = new Work('Orders', await formTeam([url]), seededRandom(1, 'install'));
  await work.open();
  await work.keepBusy(AbortSignal.abort());
  await until('a worker proposes repairs, and they are accepted', () => work.accept(), POLL_MS);
}
