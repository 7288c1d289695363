import { listFindings, tableFromRows } from '@emend/table';
import { expect, it } from 'vitest';
import { scoreFindings } from './score-findings';

const column = (text) =>
  tableFromRows(
    ['A'],
    [...text].map((value) => [value]),
  );

const explained = (finding) => ({ confidence: 1, reason: '', pattern: '', factors: [], ...finding });
const listed = (flags = [], proposals = []) => [
  listFindings({ flags: flags.map(explained), proposals: proposals.map(explained) }),
];

it('counts flags and repairs against the wrong cells', () => {
  const flags = [{ row: 0 }, { row: 1 }, { row: 4 }];
  const proposals = [
    { row: 0, after: 'a' },
    { row: 1, after: 'B' },
  ];
  expect(scoreFindings(column('xxxxe'), column('abcde'), listed(flags, proposals))).toEqual({
    detection: { precision: 2 / 3, recall: 1 / 2, f1: 4 / 7 },
    repair: { precision: 1 / 2, recall: 1 / 4, f1: 1 / 3 },
  });
});

it('judges each row of a value that is right in some and wrong in others', () => {
  const flags = [{ row: 1 }, { row: 2 }];
  const { detection } = scoreFindings(column('aaaabb'), column('bababa'), listed(flags));
  expect(detection).toEqual({ precision: 1 / 2, recall: 1 / 3, f1: 2 / 5 });
});

it('gives full marks for leaving a correct table alone', () => {
  expect(scoreFindings(column('a'), column('a'), listed()).repair).toEqual({
    precision: 1,
    recall: 1,
    f1: 1,
  });
});

it('refuses a truth of another size', () => {
  expect(() => scoreFindings(column('ab'), column('abc'), [])).toThrow('its truth has 3 rows');
});
