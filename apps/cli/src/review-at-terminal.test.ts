import { listFindings, tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { reviewAtTerminal } from './review-at-terminal';
import { repairsOf } from './run';
import { CTRL_C, converse, DOWN, ENTER, UP } from './testing/keys';

const table = tableFromRows(
  ['City', 'Weight'],
  ['Lodnon', 'York', 'Hull\x1b[2J', 'Bath', 'Ely'].map((city, row) => [city, `${row} kg`]),
);
const proposal = (row: number, after: string, confidence: number, pattern: string, isTidying = false) => ({
  row,
  after,
  confidence,
  pattern,
  isTidying,
  factors: [],
  reason: `Reason for ${after}`,
});
const run = {
  findings: [
    { proposals: [proposal(0, 'London', 0.899, 'Fix a typo'), proposal(1, 'YORK', 0.95, 'Capitals')] },
    {
      proposals: [0.6, 0.8, 0.5, 0.7].map((confidence, row) =>
        proposal(row, `${row}`, confidence, 'Remove “kg”', true),
      ),
    },
  ].map(listFindings),
  written: [Uint8Array.of(0, 1), new Uint8Array(4)],
};
const review = (keys: string[]) => converse(keys, (terminal) => reviewAtTerminal(table, run, terminal));
const [SKIP, ACCEPT, THIRD, STOP] = [[ENTER], [DOWN, ENTER], [DOWN, DOWN, ENTER], [UP, ENTER]].map((keys) =>
  keys.join(''),
);

test.each([
  ['Enter alone accepts nothing', [SKIP, SKIP], []],
  ['a pattern is accepted whole', [ACCEPT, SKIP], ['0', '1', '2', '3']],
  ['cells are accepted one by one', [THIRD, ACCEPT, SKIP, SKIP, ACCEPT, ACCEPT], ['London', '0', '3']],
  ['the rest of a pattern is skipped', [THIRD, ACCEPT, THIRD, ACCEPT], ['London', '0']],
  ['stopping keeps what was accepted', [THIRD, ACCEPT, STOP], ['0']],
  ['so does stopping with Ctrl+C', [THIRD, ACCEPT, CTRL_C, DOWN, ENTER], ['0']],
  ['Ctrl+C can be taken back', [SKIP, CTRL_C, ENTER, ACCEPT], ['London']],
])('%s', async (_, keys, accepted) => {
  const written = Array.from(repairsOf(table, (await review(keys)).answer), ({ after }) => after);
  expect(written.sort()).toEqual([...accepted, 'YORK'].sort());
});

test('patterns come largest first, with examples down to the least sure', async () => {
  const { screen } = await review([SKIP, SKIP]);
  expect(screen).toMatch(
    /Weight: Remove “kg”.*4 suggestions, 65% sure. Same meaning.*Row 2: 1 kg → 1.*Reason for 1.*Row 3: 2 kg → 2.*Pattern 1 of 2.*City: Fix a typo.*89% sure. A different value.*Weight: 0 kg/s,
  );
  expect(screen).not.toContain('YORK');
});

test('a cell is shown with its row, which cannot drive the terminal', async () => {
  const { screen } = await review([THIRD, SKIP, SKIP, STOP]);
  expect(screen).toContain('City: Hull\\u{1B}[2J');
});
