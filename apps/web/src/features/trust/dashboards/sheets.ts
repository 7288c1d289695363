import { type Context, useCases } from '@emend/core';
import { type Table, tableFromRows } from '@emend/table';
import { tallyRun } from '@/features/cleaning/runs/tally';
import { describeDrift } from '@/features/tables/reload/describe-drift';
import type { Score } from './figures';

type Field = string | number | boolean | null | undefined;

const textOf = (field: Field) => String(typeof field === 'number' ? Number(field.toFixed(4)) : (field ?? ''));

/** A use-case's rows under these headings. The use-case parses the input, and checks who is asking. */
function sheet<Input, Row>(
  read: (context: Context, input: Input) => Promise<readonly Row[]>,
  columns: Record<string, (row: Row) => Field>,
) {
  return async (context: Context, input: unknown): Promise<Table> =>
    tableFromRows(
      Object.keys(columns),
      (await read(context, input as Input)).map((row) =>
        Object.values(columns).map((fieldOf) => textOf(fieldOf(row))),
      ),
    );
}

const scoreColumns = <Row>(
  title: string,
  scoreOf: (row: Row) => Score,
): Record<string, (row: Row) => Field> => ({
  [title]: (row) => scoreOf(row).quality?.share,
  [`${title} low`]: (row) => scoreOf(row).quality?.low,
  [`${title} high`]: (row) => scoreOf(row).quality?.high,
  [`${title} judged`]: (row) => scoreOf(row).judged,
});

type Scope = Parameters<typeof useCases.getReliability>[1];
type Rated = Awaited<ReturnType<typeof useCases.getReliability>>['sources'][number];

const SOURCE_COLUMNS: Record<string, (source: Rated) => Field> = {
  Name: ({ name }) => name,
  Kind: ({ kind }) => kind,
  Table: ({ tableName }) => tableName,
  ...scoreColumns('Quality', ({ score }: Rated) => score),
  ...scoreColumns('Finding', ({ detect }: Rated) => detect),
  ...scoreColumns('Repairing', ({ repair }: Rated) => repair),
  Flags: ({ flagCount }) => flagCount,
  Repairs: ({ repairCount }) => repairCount,
  Suspended: ({ isSuspended }) => isSuspended,
};

export const SHEETS = {
  reliability: sheet(
    async (context, scope: Scope) => (await useCases.getReliability(context, scope)).sources,
    SOURCE_COLUMNS,
  ),
  validators: sheet(useCases.getValidators, {
    Name: ({ name }) => name,
    ...scoreColumns('Accuracy', ({ score }: { score: Score }) => score),
    Verdicts: ({ verdictCount }) => verdictCount,
  }),
  expertise: sheet(useCases.listExpertise, {
    Name: ({ name }) => name,
    Work: ({ kind }) => kind,
    Table: ({ tableName }) => tableName,
    Column: ({ columnTitle }) => columnTitle,
    ...scoreColumns('Quality', (score: Score) => score),
    'Share of validated work': ({ shareOfValidated }) => shareOfValidated,
  }),
  culprits: sheet(async (context, scope: Scope) => (await useCases.getCulprits(context, scope)).culprits, {
    Name: ({ name }) => name,
    Kind: ({ kind }) => kind,
    Table: ({ tableName }) => tableName,
    Work: ({ work }) => work,
    'Chance of being at fault': ({ probability }) => probability,
    Wrong: ({ score }) => score.judged - score.correct,
    Judged: ({ score }) => score.judged,
    Evidence: ({ evidence, twins }) => (twins ? `${evidence} ${twins}` : evidence),
  }),
  audits: sheet(useCases.getAudits, {
    Job: ({ name }) => name,
    Run: ({ number }) => number,
    Drawn: ({ at }) => at,
    'Cells covered': ({ size }) => size,
    'Cells drawn': ({ drawn }) => drawn,
    'Cells judged': ({ sampled }) => sampled,
    'Found wrong': ({ wrong }) => wrong,
    'Estimated errors': ({ errors }) => errors?.estimate,
    Low: ({ errors }) => errors?.low,
    High: ({ errors }) => errors?.high,
  }),
  programs: sheet(
    async (context, scope: Scope) =>
      (await useCases.compareMethods(context, scope)).flatMap(({ tableName, programs }) =>
        programs.map((program) => ({ ...program, tableName })),
      ),
    SOURCE_COLUMNS,
  ),
  runs: sheet(
    async (context, scope: Scope) =>
      (await useCases.compareMethods(context, scope)).flatMap(({ tableName, methods }) =>
        methods.map((method) => ({ ...method, tableName })),
      ),
    {
      Table: ({ tableName }) => tableName,
      Method: ({ name }) => name,
      'Latest run': ({ run }) => run?.at,
      'Rows labelled': ({ run }) => run?.labelCount,
      Sure: ({ run }) => tallyRun(run).sure,
      Suggested: ({ run }) => tallyRun(run).suggested,
      Doubted: ({ run }) => tallyRun(run).doubted,
      Seconds: ({ run }) => run?.seconds,
      Accepted: ({ acceptedCount }) => acceptedCount,
      Rejected: ({ rejectedCount }) => rejectedCount,
    },
  ),
  budgets: sheet(async (context, scope: Scope) => (await useCases.getWorkload(context, scope)).jobs, {
    Job: ({ name }) => name,
    Run: ({ number }) => number,
    State: ({ state }) => state,
    'Open tasks': ({ openCount }) => openCount,
    'Uncovered tasks': ({ uncoveredCount }) => uncoveredCount,
    'Tasks done': ({ doneCount }) => doneCount,
    Minutes: ({ minutes }) => minutes,
    'Budget of minutes': ({ budget }) => budget.minutes,
    Cost: ({ cost }) => cost,
    'Budget of money': ({ budget }) => budget.money,
  }),
  people: sheet(async (context, scope: Scope) => (await useCases.getWorkload(context, scope)).people, {
    Name: ({ name }) => name,
    'Open tasks': ({ openCount }) => openCount,
    'Minutes open': ({ openMinutes }) => openMinutes,
    'Oldest open task': ({ oldestAt }) => oldestAt,
    'Tasks done': ({ doneCount }) => doneCount,
    'Cost of tasks done': ({ doneCost }) => doneCost,
  }),
  loads: sheet(useCases.getLoadQuality, {
    Loaded: ({ at }) => at,
    Scheduled: ({ isScheduled }) => isScheduled,
    Rows: ({ rowCount }) => rowCount,
    'Fixed by the recipe': ({ fixedCount }) => fixedCount,
    'Needed a person': ({ neededCount }) => neededCount,
    Rules: ({ ruleCount }) => ruleCount,
    'Rules broken': ({ brokenCount }) => brokenCount,
    'Blank cells': ({ blankCount }) => blankCount,
    Drift: ({ drift }) => drift.map(describeDrift).join(' '),
  }),
  cells: sheet(
    async (context, input: Parameters<typeof useCases.listFigureCells>[1]) =>
      (await useCases.listFigureCells(context, input)).cells,
    {
      Table: ({ tableName }) => tableName,
      Column: ({ columnTitle }) => columnTitle,
      Row: ({ row }) => row + 1,
      Cells: ({ cellCount }) => cellCount,
      Before: ({ before }) => before,
      After: ({ after }) => after,
      Right: ({ isRight }) => isRight,
      Verdict: ({ verdict }) => verdict,
      Person: ({ person }) => person,
      When: ({ at }) => at,
    },
  ),
};

export type SheetName = keyof typeof SHEETS;
