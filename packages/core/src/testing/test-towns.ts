import * as useCases from '../use-cases';
import { importForTeam, named, settle, startTestJob } from './test-jobs';

export const rule = (name) => ({ role: 'rule', key: name, name });
export const [SOUND, FAULTY] = [rule('Sound'), rule('Faulty')];
export const TOWNS = [
  ['Town', 'Code'],
  ...Array.from({ length: 10 }, (_, row) => [`t${row}`, row < 5 ? 'A' : 'B']),
];

/** Rows 0 and 1 are repaired by the sound rule, 2 by both, and 3 and 4 by the faulty one, which also flags row 5. */
const FOUND = [
  ...[[SOUND], [SOUND], [SOUND, FAULTY], [FAULTY], [FAULTY]].map((factors, row) => ({
    row,
    factors,
    after: `T${row}`,
    confidence: row === 1 ? 0.5 : 0.9,
  })),
  { row: 5, factors: [FAULTY] },
];
export const ANSWERS = { raha: [FOUND], baran: [FOUND] };
export const PROGRAMS = { detectors: named('raha'), repairers: named('baran') };

export async function repaired(admin, answers = ANSWERS) {
  const table = await importForTeam(admin, TOWNS);
  const jen = await table.join('Jen', 'validator');
  await startTestJob(table, PROGRAMS);
  await settle(table, answers);
  const factor = await admin.db.factor.findFirst({ where: { tableId: table.tableId, key: FAULTY.key } });
  return { table, jen, factorId: factor?.id };
}

export const stateOf = async (admin, jobId) => (await useCases.getJob(admin, { jobId })).run.state;
export const towns = async (table) => (await table.rows()).slice(0, 5).map(([town]) => town);
