import { calibrate } from './calibration';
import type { Learning, Scores } from './learning';
import type { Measurement } from './measure';
import { nameOf } from './sources';
import type { Trial } from './trial';
import type { Trust } from './trust';

export type Run<Result> = Trial & Result;

const mean = <Item>(items: readonly Item[], figure: (item: Item) => number, decimals = 3) =>
  Number((items.reduce((sum, item) => sum + figure(item), 0) / items.length).toFixed(decimals));

/** A row of a printed table for each name. */
function rowsBy<Item, Row>(
  items: readonly Item[],
  name: (item: Item) => string,
  row: (items: Item[]) => Row,
) {
  const names = [...new Set(items.map(name))];
  return Object.fromEntries(names.map((each) => [each, row(items.filter((item) => name(item) === each))]));
}

/** A table's short name, or its whole source where another has that name, as typed/DE and messy/DE do. */
const nameAmong = (runs: readonly Trial[], source: string) =>
  runs.some((run) => run.source !== source && nameOf(run.source) === nameOf(source))
    ? source
    : nameOf(source);

const byTable = <Item extends Trial, Row>(runs: readonly Item[], row: (runs: Item[]) => Row) =>
  rowsBy(runs, ({ source }) => nameAmong(runs, source), row);

const accuracy = (runs: readonly Scores[]) => ({
  'detect P': mean(runs, (run) => run.detection.precision),
  'detect R': mean(runs, (run) => run.detection.recall),
  'detect F1': mean(runs, (run) => run.detection.f1),
  'repair P': mean(runs, (run) => run.repair.precision),
  'repair R': mean(runs, (run) => run.repair.recall),
  'repair F1': mean(runs, (run) => run.repair.f1),
});

const cost = (runs: readonly Measurement[]) => ({
  size: runs[0].size,
  threads: runs[0].threads,
  seconds: mean(runs, (run) => run.seconds, 2),
  'peak MB': Math.round(Math.max(...runs.map((run) => run.peakMegabytes))),
});

/** `runs` are of one method. */
export function printCost(runs: readonly Run<Measurement>[]): void {
  const [{ method, budget }] = runs;
  console.log(`\n${method}: accuracy with a budget of ${budget}`);
  console.table({ ...byTable(runs, accuracy), mean: accuracy(runs) });
  console.log(`\n${method}: time from the loaded table to the findings, and the peak memory of the process`);
  console.table(byTable(runs, cost));
  console.log(`\n${method}: seconds by stage`);
  const stages = [...new Set(runs.flatMap((run) => Object.keys(run.secondsByStage)))];
  const seconds = (stage: string) =>
    byTable(runs, (own) => mean(own, (run) => run.secondsByStage[stage] ?? 0, 2));
  console.table(Object.fromEntries(stages.map((stage) => [stage, seconds(stage)])));
}

type Learned = readonly Run<Learning>[];

/** Means can be compared only over the same tables, so a method that ran on more also gets a row for those. */
function meansByMethod<Row>(runs: Learned, row: (runs: Learned) => Row): Record<string, Row> {
  const byMethod = rowsBy(
    runs,
    ({ method }) => method,
    (own) => own,
  );
  const isCommon = ({ source }: Trial) =>
    Object.values(byMethod).every((own) => own.some((run) => run.source === source));
  const rows: Record<string, Row> = {};
  for (const [method, own] of Object.entries(byMethod)) {
    for (const part of [own, own.filter(isCommon)]) {
      const tables = new Set(part.map(({ source }) => source)).size;
      if (tables > 0) rows[`${method}, mean of ${tables}`] = row(part);
    }
  }
  return rows;
}

function printByRun<Row>(title: string, runs: Learned, row: (runs: Learned) => Row): void {
  console.log(`\n${title}`);
  const tables = rowsBy(runs, ({ method, source }) => `${method}, ${nameAmong(runs, source)}`, row);
  console.table({ ...tables, ...meansByMethod(runs, row) });
}

export function printCurve(runs: Learned, counts: readonly number[]): void {
  for (const task of ['detection', 'repair'] as const) {
    printByRun(`F1 of ${task}, by the rows labelled in all`, runs, (own) =>
      Object.fromEntries(counts.map((count) => [count, mean(own, (run) => run.byCount[count][task].f1)])),
    );
  }
}

export function printFallible(runs: Learned, budget: number, overlooked: number): void {
  const compare = (own: Learned, task: keyof Scores, name: string) => {
    const faultless = (run: Learning) => run.byCount[budget][task].f1;
    const fallible = (run: Learning) => run.fallible?.[task].f1 ?? Number.NaN;
    return {
      [`${name}, faultless`]: mean(own, faultless),
      [`${name}, fallible`]: mean(own, fallible),
      [`${name} loss`]: mean(own, (run) => faultless(run) - fallible(run)),
    };
  };
  const title = `F1 with ${budget} rows labelled in all, when each error is overlooked with a chance of ${overlooked}`;
  printByRun(title, runs, (own) => ({
    ...compare(own, 'detection', 'detect'),
    ...compare(own, 'repair', 'repair'),
  }));
}

/** Leaves out the figures that have no meaning. */
const rounded = (figures: Record<string, number>) =>
  Object.fromEntries(
    Object.entries(figures).flatMap(([name, figure]) =>
      Number.isNaN(figure) ? [] : [[name, Number(figure.toFixed(3))]],
    ),
  );

const trust = (runs: readonly Trust[]) => ({
  'repair F1': mean(runs, (run) => run.repair),
  'worst seed': Math.min(...runs.map((run) => run.repair)),
  'sure P': mean(runs, (run) => run.surePrecision),
  'sure R': mean(runs, (run) => run.sureRecall),
  'error drop': mean(runs, (run) => run.errorDrop),
  'broken %': mean(runs, (run) => run.broken),
  'suggested %': mean(runs, (run) => run.suggested),
  'left, said': mean(runs, (run) => run.estimatedLeft, 0),
  'left, true': mean(runs, (run) => run.left, 0),
});

/** `runs` are of one method. */
export function printTrust(runs: readonly Run<Trust>[]): void {
  const [{ method, budget }] = runs;
  const tables = byTable(runs, (own) => rounded(trust(own)));
  const names = Object.keys(trust(runs));
  const meanOf = (name: string) =>
    mean(
      Object.values(tables).filter((row) => name in row),
      (row) => row[name],
    );
  const means = rounded(Object.fromEntries(names.map((name) => [name, meanOf(name)])));
  console.log(`\n${method}: repairs, harm and errors left with a budget of ${budget}`);
  console.table({ ...tables, mean: means }, Object.keys(means));
  const bands = calibrate(Object.values(byTable(runs, (own) => own.flatMap(({ claims }) => claims))));
  if (bands.length === 0) return;
  console.log(`\n${method}: confidence against accuracy outside labelled rows, with tables weighted equally`);
  console.table(Object.fromEntries(bands.map(({ from, ...band }) => [`from ${from}`, rounded(band)])));
}
