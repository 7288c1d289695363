import { checkout } from './bootstrap/checkout.js';
import { installIfNeeded } from './bootstrap/install.js';
import { stopSignal } from './bootstrap/stop-signal.js';

const signal = stopSignal();
try {
  await installIfNeeded(checkout, signal);
  (await import('tsx/esm/api')).register();
  const { main } = await import('./main');
  await main(process.argv.slice(2), signal);
} catch (error) {
  if (error !== signal.reason) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}
