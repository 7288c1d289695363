// Plays the web app or the worker. Each notes its process id and environment in NOTES, where the other can see it.
import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';

const [role, quirk] = process.argv.slice(2);
const { NOTES, PORT, HOSTNAME } = process.env;

if (quirk === 'crashes') process.exit(3);
if (quirk === 'stubborn') process.on('SIGTERM', () => {});

writeFileSync(join(NOTES, `${role}.new`), JSON.stringify({ pid: process.pid, env: process.env }));
renameSync(join(NOTES, `${role}.new`), join(NOTES, role));
setInterval(() => {}, 1000);

if (role === 'web') {
  createServer((_, response) => {
    response.writeHead(existsSync(join(NOTES, 'worker')) ? 200 : 503).end();
  }).listen(Number(PORT), HOSTNAME);
}
