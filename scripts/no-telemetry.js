// Runs a command with its telemetry off. npm scripts have no way to set a variable that suits every shell.
import { spawnSync } from 'node:child_process';
import { noTelemetry } from '../apps/launcher/src/bootstrap/checkout.js';

const [command, ...args] = process.argv.slice(2);
const { status, error } = spawnSync(command, args, {
  env: { ...noTelemetry, ...process.env },
  stdio: 'inherit',
  shell: process.platform === 'win32',
});
if (error) throw error;
process.exitCode = status ?? 1;
