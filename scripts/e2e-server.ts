// Emend for the browser tests, on a data folder that goes when it stops. Playwright's own teardown comes too early.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stopSignal } from '../apps/launcher/src/bootstrap/stop-signal.js';
import { main } from '../apps/launcher/src/main';

const signal = stopSignal();
const folder = await mkdtemp(join(tmpdir(), 'emend-e2e-'));
process.env.EMEND_DATA_DIR = folder;
try {
  await main([], signal);
} finally {
  await rm(folder, { recursive: true, force: true });
}
