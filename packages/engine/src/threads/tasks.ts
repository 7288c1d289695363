import type { Table } from '@emend/table';
import { compareStretch } from '../duplicates/compare';
import { findMatches } from '../duplicates/matches';
import { readPlainColumn } from '../duplicates/plain-column';
import { choosePairs } from '../duplicates/questions';
import { indexRecords } from '../duplicates/records';
import { surveyPairs } from '../duplicates/survey';
import { findShifts } from '../joint/claims/shifts';
import { fitModel } from '../joint/findings/fit-model';
import { judgeStretch } from '../joint/findings/judge';
import { chooseRows } from '../joint/sampler';
import { scanColumn } from '../joint/sampling-pool';
import { findRelations } from '../joint/survey';
import { profileValues } from '../joint/values/value-profile';
import { summariseValues } from '../joint/values/value-summary';
import { profileColumn } from '../profile/column-profile';
import { measureDependencies } from '../profile/dependencies';
import { learnCorrections } from '../raha-baran/baran/corrections';
import { repairConfidences } from '../raha-baran/baran/repair';
import { judgeChunk } from '../raha-baran/judge-chunk';
import { clusterColumn } from '../raha-baran/raha/clusters';
import { detectErrors } from '../raha-baran/raha/detect';
import { sampleByClusters } from '../raha-baran/raha/sample';
import { runStrategies } from '../raha-baran/raha/strategies/families';
import { findRuleBreakers } from '../raha-baran/raha/strong-rules';
import { describeFormat } from '../types/column-format';

/** All that a scheduler can run: pure functions from a table and plain data to plain data. */
const tasks = {
  profileColumn,
  measureDependencies,
  findRuleBreakers,
  runStrategies,
  clusterColumn,
  sampleByClusters,
  detectErrors,
  learnCorrections,
  repairConfidences,
  describeFormat,
  judgeChunk,
  summariseValues,
  profileValues,
  findRelations,
  findShifts,
  scanColumn,
  chooseRows,
  fitModel,
  judgeStretch,
  readPlainColumn,
  indexRecords,
  compareStretch,
  surveyPairs,
  choosePairs,
  findMatches,
};

export type TaskName = keyof typeof tasks;
export type TaskInput<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[1];
/** A promise, where the task must first load what it knows of a type. */
type Outcome<Name extends TaskName> = ReturnType<(typeof tasks)[Name]>;
export type TaskOutput<Name extends TaskName> = Awaited<Outcome<Name>>;

const byName: { [Name in TaskName]: (table: Table, input: TaskInput<Name>) => Outcome<Name> } = tasks;

export const runTask = <Name extends TaskName>(
  name: Name,
  table: Table,
  input: TaskInput<Name>,
): Outcome<Name> => byName[name](table, input);
