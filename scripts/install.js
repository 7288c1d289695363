import { checkout } from '../apps/launcher/src/bootstrap/checkout.js';
import { installIfNeeded } from '../apps/launcher/src/bootstrap/install.js';
import { stopSignal } from '../apps/launcher/src/bootstrap/stop-signal.js';

await installIfNeeded(checkout, stopSignal()).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
