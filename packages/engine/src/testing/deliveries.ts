import { labelFor, listFindings, rowAt, seededRandom, tableFromRows } from '@emend/table';
import { scoreFindings } from '../findings/score-findings';
import { labelInSequence } from '../labels/label-in-sequence';
import { inlineScheduler } from '../threads/scheduler';

export const DEPOTS = [
  ['LS1', 'Leeds'],
  ['YO1', 'York'],
  ['BA1', 'Bath'],
  ['EX1', 'Exeter'],
  ['DH1', 'Durham'],
  ['TR1', 'Truro'],
];

/** An invented table with one kind of error for each kind of corrector. */
export function deliveries(rowCount = 300) {
  const random = seededRandom(1, 'deliveries');
  const pick = (items) => items[Math.floor(random() * items.length)];
  const right = Array.from({ length: rowCount }, (_, row) => [
    `D${1000 + row}`,
    ...pick(DEPOTS),
    String(1 + Math.floor(random() * 900)),
    pick(['delivered', 'returned', 'waiting']),
  ]);
  const sometimes = (value, wrong) => (random() < 0.1 ? wrong : value);
  const seen = right.map(([id, postcode, town, weight, status]) => [
    id,
    postcode,
    sometimes(town, pick(['', pick(DEPOTS)[1]])),
    sometimes(weight, `${weight} kg`),
    sometimes(status, status.replace(pick([...status]), '#')),
  ]);
  const header = ['Id', 'Postcode', 'Town', 'Weight', 'Status'];
  return withTruth(header, seen, right);
}

export function withTruth(header, seen, right) {
  const [dirty, truth] = [tableFromRows(header, seen), tableFromRows(header, right)];
  const label = (row) => ({
    row,
    cells: rowAt(dirty, row).map((value, column) => labelFor(value, right[row][column])),
  });
  const knownErrors = header.map((_, column) =>
    [...seen.keys()].filter((row) => seen[row][column] !== right[row][column]),
  );
  return { dirty, truth, label, knownErrors };
}

export const OPTIONS = { seed: 1, budget: 10, scheduler: inlineScheduler };

/** Each column's findings, with arrays of objects for its lists. */
export const spelledOut = (findings) =>
  findings.map((found) => ({ ...found, flags: [...found.flags], proposals: [...found.proposals] }));

export const scoreOf = ({ dirty, truth }, spelled) => scoreFindings(dirty, truth, spelled.map(listFindings));

/** Labels the rows that the method asks about, and cleans. */
export async function runThrough(method, { dirty, label }, overrides = {}) {
  const options = { ...OPTIONS, ...overrides };
  const cleaner = method.open(dirty, options);
  const labels = await labelInSequence(cleaner, method.rowsToLabel(options), async (row) => label(row));
  return { labels, findings: spelledOut(await cleaner.clean(labels)) };
}
