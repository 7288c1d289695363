import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { checkout, noTelemetry } from '../apps/launcher/src/bootstrap/checkout.js';

const require = createRequire(import.meta.url);
const prisma = require.resolve('prisma/build/index.js');

// Generating empties the client's folder first, which would break whatever else is running from the checkout.
const receipt = `${checkout}packages/core/src/generated/.source`;
const schema = readFileSync(`${checkout}prisma/schema.prisma`, 'utf8');
const source = `${require('prisma/package.json').version}\n${schema}`;
if (existsSync(receipt) && readFileSync(receipt, 'utf8') === source) process.exit();
rmSync(receipt, { force: true });

// Prisma downloads its native schema engine before any command, though `generate` never runs it. Naming any
// existing file skips that. Never do so for `prisma migrate`, which would then succeed at doing nothing.
const env = { ...noTelemetry, ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };

const { status } = spawnSync(process.execPath, [prisma, 'generate', '--no-hints'], { env, stdio: 'inherit' });
if (status === 0) writeFileSync(receipt, source);
process.exitCode = status ?? 1;
