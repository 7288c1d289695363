import { figure } from '@emend/text';
import type { Outcome } from './run-command';

export interface Verdict {
  readonly target: string;
  readonly measured: string;
  readonly holds: boolean;
}

const BUDGETS = [
  { method: 'joint', rows: 1_000_000, seconds: 60, megabytes: 3000 },
  { method: 'raha-baran', rows: 100_000, seconds: 60, megabytes: 2000 },
];
const MAX_GROWTH = 12;
const MIN_SPEED_UP = 1.6;

export const nameOf = ({ method, rows, columns, threads }: Outcome): string =>
  `${method}, ${figure(rows)} × ${columns}, ${threads} ${threads === 1 ? 'thread' : 'threads'}`;

function withinBudget(run: Outcome): Verdict[] {
  const budget = BUDGETS.find(({ method, rows }) => method === run.method && rows === run.rows);
  if (!budget || run.columns !== 12 || run.threads !== 2) return [];
  return [
    {
      target: `${nameOf(run)}: ${budget.seconds} s and ${budget.megabytes} MB`,
      measured: `${run.seconds.toFixed(1)} s, ${run.peakMegabytes.toFixed(0)} MB`,
      holds: run.seconds <= budget.seconds && run.peakMegabytes <= budget.megabytes,
    },
  ];
}

function growth(run: Outcome, smaller: Outcome): Verdict[] {
  const ratio = run.seconds / smaller.seconds;
  const against = `${nameOf(run)}, against a tenth of the rows`;
  return [
    {
      target: `${against}: at most ${MAX_GROWTH} times the time`,
      measured: `${ratio.toFixed(1)} times`,
      holds: ratio <= MAX_GROWTH,
    },
    ...(['detection', 'repair'] as const).map((task) => ({
      target: `${against}: no loss of ${task} F1`,
      measured: `${smaller[task].toFixed(3)} to ${run[task].toFixed(3)}`,
      holds: run[task] >= smaller[task],
    })),
  ];
}

function speedUp(run: Outcome, alone: Outcome): Verdict[] {
  const ratio = alone.seconds / run.seconds;
  const isSame = run.digest === alone.digest;
  const against = `${nameOf(run)}, against one`;
  return [
    {
      target: `${against}: ${MIN_SPEED_UP} times as fast`,
      measured: `${ratio.toFixed(2)} times`,
      holds: ratio >= MIN_SPEED_UP,
    },
    { target: `${against}: the same file`, measured: isSame ? 'the same' : 'another', holds: isSame },
  ];
}

/** Every target that these runs can test. There is one run for each method, shape and number of threads. */
export function judge(runs: readonly Outcome[]): Verdict[] {
  return runs.flatMap((run) => {
    const find = (change: Partial<Outcome>) =>
      runs.find((other) => nameOf(other) === nameOf({ ...run, ...change }));
    const smaller = find({ rows: run.rows / 10 });
    const alone = run.threads === 2 && find({ threads: 1 });
    return [
      ...withinBudget(run),
      ...(smaller ? growth(run, smaller) : []),
      ...(alone ? speedUp(run, alone) : []),
    ];
  });
}
