import { listFindings, tableFromRows } from '@emend/table';
import { describe, expect, it } from 'vitest';
import { withColumnModes } from './column-modes';

/** What a cell holds, what is proposed for it, and whether that is a tidying. */
const CELLS = [
  ['', 'Leeds'],
  [' N/A ', 'York'],
  ['n/a', '', true],
  ['?'],
  ['leeds', 'Leeds', true],
  ['Bath', 'York'],
  ['Trxro'],
];
const table = tableFromRows(
  ['Town'],
  CELLS.map(([before]) => [before]),
);
const why = { reason: '', pattern: '', factors: [] };
const findings = {
  ...listFindings({
    flags: CELLS.map((_, row) => ({ ...why, row, confidence: 0.9 })),
    proposals: CELLS.flatMap(([, after, isTidying], row) =>
      after === undefined ? [] : [{ ...why, row, after, isTidying, confidence: 0.8 }],
    ),
  }),
  errorsLeft: 3,
};
const method = withColumnModes({
  open: () => ({
    plan: async () => ({ jobs: [{ weight: 1 }], gather: () => [] }),
    cleanColumn: async () => ({ findings }),
  }),
});

async function cleanIn(mode, labels = []) {
  const [{ flags, proposals, errorsLeft }] = await method
    .open(table, { columns: [{ mode }], scheduler: { threads: 1 } })
    .clean(labels);
  return { flagged: [...flags.rows], proposed: [...proposals.rows], errorsLeft };
}

describe('withColumnModes', () => {
  it.each([
    ['leave-alone', [], []],
    ['never-fill', [2, 4, 5, 6], [2, 4, 5]],
    ['format-only', [2, 4], [2, 4]],
  ])('keeps what %s allows, and counts what it withholds', async (mode, flagged, proposed) => {
    const withheld = findings.proposals.length - proposed.length;
    expect(await cleanIn(mode)).toEqual({
      flagged,
      proposed,
      errorsLeft: expect.closeTo(3 + 0.7 * withheld),
    });
  });

  it('keeps a correction, and the flag of a cell labelled wrong but not a guess at its value', async () => {
    const labels = [
      { row: 0, cells: [{ kind: 'corrected', value: 'Leeds' }] },
      { row: 1, cells: [{ kind: 'wrong' }] },
    ];
    expect(await cleanIn('leave-alone', labels)).toMatchObject({ flagged: [0, 1], proposed: [0] });
  });
});
