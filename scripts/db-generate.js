import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { noTelemetry } from '../apps/launcher/src/bootstrap/checkout.js';

const prisma = createRequire(import.meta.url).resolve('prisma/build/index.js');

// Prisma downloads its native schema engine before any command, though `generate` never runs it. Naming any
// existing file skips that. Never do so for `prisma migrate`, which would then succeed at doing nothing.
const env = { ...noTelemetry, ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };

const { status } = spawnSync(process.execPath, [prisma, 'generate', '--no-hints'], { env, stdio: 'inherit' });
process.exitCode = status ?? 1;
