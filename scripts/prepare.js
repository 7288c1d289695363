// Builds what the package holds. Of npm's hooks, only `prepare` runs both for `npm pack` and for an install from git.
import { checkout } from '../apps/launcher/src/bootstrap/checkout.js';
import { installIfNeeded } from '../apps/launcher/src/bootstrap/install.js';
import { runNpm } from '../apps/launcher/src/bootstrap/run-npm.js';
import { stopSignal } from '../apps/launcher/src/bootstrap/stop-signal.js';

// It also runs after a plain install in the checkout, which needs no build and for which npm does not set this.
if (process.env.npm_package_resolved) {
  // The commands below must not take themselves for a packing, or take on these flags of it.
  for (const name of ['package_resolved', 'config_dry_run', 'config_global', 'config_json']) {
    delete process.env[`npm_${name}`];
  }
  const signal = stopSignal();
  try {
    await installIfNeeded(checkout, signal);
    console.error('Building Emend. This takes a minute or two.');
    await runNpm(['run', 'build'], { cwd: checkout, signal });
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}
