import type { SignedInContext } from '../../../platform/use-case';
import { importForTeam, named, type TestTable } from '../../../testing';
import { getJob } from '../../../use-cases';

export const JOINT = named('joint');
export const BY_JOINT = { detectors: JOINT, repairers: JOINT };
export const FINDS_ONE = { joint: [[{ row: 0, after: 'A' }]] };
export const FINDS_THREE = { joint: [['A', 'B', 'C'].map((after, row) => ({ row, after }))] };

export const values = async (table: TestTable) => (await table.rows()).join('');

/** For tables of one column, with a data user, a curator and a validator. */
export const smallTeam = (ada: SignedInContext) => ({
  async setUp(towns = ['a', 'b', 'c']) {
    const table = await importForTeam(ada, [['Town'], ...towns.map((town) => [town])]);
    const [dee, sam, val] = await Promise.all([
      table.join('Dee', 'dataUser'),
      table.join('Sam', 'curator'),
      table.join('Val', 'validator'),
    ]);
    return { table, dee, sam, val };
  },
  stateOf: async (jobId: string) => (await getJob(ada, { jobId })).run.state,
});
