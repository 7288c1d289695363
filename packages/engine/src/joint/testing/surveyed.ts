import { seededRandom, tableFromRows } from '@emend/table';
import fc from 'fast-check';
import { exampleOf } from '../lessons/example';
import { workspaceFor } from '../workspace';
import { surveyOf } from './survey-of';

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export function picker(name) {
  const random = seededRandom(1, name);
  return (items) => items[Math.floor(random() * items.length)];
}

export const textOf = (alphabet, maxLength) => fc.string({ unit: fc.constantFrom(...alphabet), maxLength });

/** Every call starts cold. */
export async function surveyed(rows, knownErrors?) {
  const table = tableFromRows(
    rows[0].map((_, column) => `C${column}`),
    rows,
  );
  const { survey } = await surveyOf(table, { knownErrors });
  return {
    table,
    profiles: survey.map(({ profiles, column }) => profiles[column]),
    relations: survey.map(({ ties }) => ties),
    workspace: await workspaceFor(table, survey),
  };
}

export const lexiconOf = async (values) =>
  (await surveyed(values.map((value) => [value]))).workspace.columns[0].lexicon;

/** A column whose first rows are labelled, each as `[seen, right]`, or as `[seen]` if that is right. */
export async function labelledColumn(pairs) {
  const lexicon = await lexiconOf(pairs.map(([seen]) => seen));
  const examples = pairs.map(([seen, value = seen], row) =>
    exampleOf(lexicon, row, { kind: 'corrected', value }),
  );
  return { lexicon, examples };
}

/** Six sites each report when 40 ferries sail. The first two are right; the rest often share one wrong time. */
export function sailings() {
  const pick = picker('sailings');
  const reports = times(40, (ferry) => {
    const [right, wrong] = [0, 1].map((late) => `${10 + (ferry % 12)}:${10 + ferry + late}`);
    return times(6, (site) => ({
      cells: [`Site ${'ABCDEF'[site]}`, `F${100 + ferry}`],
      seen: site < 2 ? right : pick([right, wrong, wrong, wrong, wrong]),
      right,
    }));
  }).flat();
  return {
    header: ['Site', 'Ferry', 'Sails'],
    seen: reports.map(({ cells, seen }) => [...cells, seen]),
    right: reports.map(({ cells, right }) => [...cells, right]),
  };
}
