import { figure } from '@emend/text';
import type { Outcome, Plan } from './run-command';

export interface Verdict {
  readonly target: string;
  readonly measured: string;
  readonly holds: boolean;
}

interface Budget extends Pick<Outcome, 'method' | 'rows' | 'columns'> {
  readonly seconds?: number;
  readonly megabytes?: number;
}

/** On two threads. */
const BUDGETS: readonly Budget[] = [
  { method: 'joint', rows: 1_000_000, columns: 12, seconds: 60, megabytes: 1500 },
  { method: 'joint', rows: 10_000_000, columns: 12, megabytes: 4000 },
  { method: 'joint', rows: 2000, columns: 500, seconds: 10 },
  { method: 'raha-baran', rows: 1_000_000, columns: 12, seconds: 35, megabytes: 1500 },
  { method: 'raha-baran', rows: 2000, columns: 500, seconds: 10 },
];
const MAX_GROWTH = 12;
const MIN_SPEED_UP = 1.7;
/** Below this, starting takes too much of a run for a second thread to gain so much. */
const SPEED_UP_FROM_ROWS = 200_000;
/** Of the time that the program given as the baseline takes on the same million rows. */
const MAX_SHARE = 0.15;

export const nameOf = ({ method, rows, columns, threads }: Outcome): string =>
  `${method}, ${figure(rows)} × ${columns}, ${threads} ${threads === 1 ? 'thread' : 'threads'}`;

function withinBudget(run: Outcome): Verdict[] {
  const budget = BUDGETS.find((each) => nameOf({ ...run, ...each, threads: 2 }) === nameOf(run));
  const atMost = (limit: number | undefined, unit: string, measured: number) =>
    limit === undefined
      ? []
      : [
          {
            target: `${nameOf(run)}: ${limit} ${unit}`,
            measured: `${measured.toFixed(1)} ${unit}`,
            holds: measured <= limit,
          },
        ];
  return [
    ...atMost(budget?.seconds, 's', run.seconds),
    ...atMost(budget?.megabytes, 'MB', run.peakMegabytes),
  ];
}

function againstBaseline(run: Outcome, seconds: number): Verdict {
  const share = run.seconds / seconds;
  return {
    target: `${nameOf(run)}: at most ${MAX_SHARE} of the baseline's time`,
    measured: `${share.toFixed(3)} of ${seconds.toFixed(1)} s`,
    holds: share <= MAX_SHARE,
  };
}

/** The run whose time is held against the baseline's. */
export const isCompared = ({ method, rows, columns, threads }: Plan): boolean =>
  method === 'joint' && rows === 1_000_000 && columns === 12 && threads === 2;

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
  const faster = {
    target: `${against}: ${MIN_SPEED_UP} times as fast`,
    measured: `${ratio.toFixed(2)} times`,
    holds: ratio >= MIN_SPEED_UP,
  };
  return [
    ...(run.rows >= SPEED_UP_FROM_ROWS ? [faster] : []),
    { target: `${against}: the same file`, measured: isSame ? 'the same' : 'another', holds: isSame },
  ];
}

/** Every target that these runs can test. There is one run for each method, shape and number of threads. */
export function judge(runs: readonly Outcome[], baselineSeconds?: number): Verdict[] {
  return runs.flatMap((run) => {
    const find = (change: Partial<Outcome>) =>
      runs.find((other) => nameOf(other) === nameOf({ ...run, ...change }));
    const smaller = find({ rows: run.rows / 10 });
    const alone = run.threads === 2 && find({ threads: 1 });
    return [
      ...withinBudget(run),
      ...(baselineSeconds !== undefined && isCompared(run) ? [againstBaseline(run, baselineSeconds)] : []),
      ...(smaller ? growth(run, smaller) : []),
      ...(alone ? speedUp(run, alone) : []),
    ];
  });
}
