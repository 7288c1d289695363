// Times bulk fixes through the use-cases, on a throwaway Postgres: npx tsx bench/bulk-fixes.ts

import { randomUUID } from 'node:crypto';
import { useCases } from '../packages/core/src';
import { connectServices } from '../packages/core/src/connect';
import { closeServices } from '../packages/core/src/platform/services/services';
import { addPerson } from '../packages/core/src/testing/services';
import { importRows } from '../packages/core/src/testing/test-table';
import { migrate } from '../packages/database/src';
import { startThrowawayPostgres } from '../packages/database/src/throwaway-postgres';
import { seededRandom } from '../packages/table/src';

const ROW_COUNT = 100_000;
const random = seededRandom(1, 'bulk fixes');
const pick = (letters: string) => letters[Math.floor(random() * letters.length)];
const word = () => Array.from({ length: 3 }, () => pick('bdfghklmnprstv') + pick('aeiou')).join('');

async function timed<Result>(title: string, work: () => Promise<Result>): Promise<Result> {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(cpu);
  console.log(
    `${title}: ${Math.round(performance.now() - start)} ms, ${Math.round((user + system) / 1000)} ms of Emend's CPU`,
  );
  return result;
}

const postgres = await startThrowawayPostgres();
try {
  await migrate(postgres.url);
  const services = connectServices({ databaseUrl: postgres.url, logLevel: 'silent' });
  const person = await addPerson(services, 'Curator', true);
  const rows = Array.from({ length: ROW_COUNT }, () => [`${word()}  ${word()}`]);
  const table = await importRows(person, [['name'], ...rows]);
  const input = { ...(await table.write()), columnId: table.columnIds[0], limit: 50 };

  for (const similarity of ['fingerprint', 'ngram', 'oneSlip', 'twoSlips'] as const) {
    await timed(`Clusters by ${similarity}`, () => useCases.listClusters(person, { ...input, similarity }));
  }
  const examples = [{ before: 'red  oak', after: 'oak, red' }];
  await timed('Learning a rule', () => useCases.learnFix(person, { ...input, examples }));
  const pattern = { kind: 'replace', find: '(\\w+) +(\\w+)', replacement: '$2 $1', isPattern: true } as const;
  await timed('Preview of a pattern', () => useCases.previewFix(person, { ...input, fix: pattern }));
  const fix = { kind: 'spaces', where: 'everywhere' } as const;
  const { digest } = await timed('Preview of spaces', () => useCases.previewFix(person, { ...input, fix }));
  await timed('Applying it', () =>
    useCases.applyFix(person, { ...input, fix, digest, idempotencyKey: randomUUID() }),
  );
  await timed('Reading the column again', () => table.cell(0, 0));
  await timed('Undoing it', () => table.undo());
  await closeServices(services);
} finally {
  await postgres.stop();
}
