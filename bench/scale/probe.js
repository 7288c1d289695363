// Loaded into a command ahead of its own code. Prints what each stage cost, as a last line of JSON.
import { subscribe } from 'node:diagnostics_channel';
import { writeSync } from 'node:fs';

/** @type {Record<string, import('./run-command').Cost>} */
const stages = {};
let current = { name: 'Starting', seconds: 0, cpuSeconds: 0 };

/** @param {string} name */
function enter(name) {
  if (name === current.name) return;
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const next = { name, seconds: process.uptime(), cpuSeconds: (userCPUTime + systemCPUTime) / 1e6 };
  const { seconds = 0, cpuSeconds = 0 } = stages[current.name] ?? {};
  stages[current.name] = {
    seconds: seconds + next.seconds - current.seconds,
    cpuSeconds: cpuSeconds + next.cpuSeconds - current.cpuSeconds,
    peakMegabytes: (maxRSS * 1024) / 1e6,
  };
  current = next;
}

subscribe('emend:stage', (name) => enter(String(name)));
process.on('exit', () => {
  enter('');
  writeSync(process.stdout.fd, `${JSON.stringify(stages)}\n`);
});
