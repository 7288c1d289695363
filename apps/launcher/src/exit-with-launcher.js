// Preloaded into the web app and the worker, so that they do not outlive a launcher that was killed outright.
import { isMainThread } from 'node:worker_threads';

const GRACE_MS = 15_000;

if (isMainThread && process.channel) {
  // Not for the program's own children, whose channel leads to the program and must keep them alive.
  process.execArgv.splice(process.execArgv.indexOf('--import'), 2);
  process.once('disconnect', () => {
    process.kill(process.pid, 'SIGTERM');
    setTimeout(() => process.exit(1), GRACE_MS).unref();
  });
  process.channel.unref();
  // When the terminal closes, the launcher stops the programs in good order.
  process.on('SIGHUP', () => {});
}
