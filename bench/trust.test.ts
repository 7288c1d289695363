import { listFindings, tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { calibrate } from './calibration';
import { scoreTrust } from './trust';

const column = (...cells: string[]) =>
  tableFromRows(
    ['cell'],
    cells.map((cell) => [cell]),
  );
const propose = (row: number, after: string, confidence: number) => ({
  row,
  after,
  confidence,
  reason: '',
  pattern: '',
  factors: [],
});

test('labelled rows count in F1 but not among the sure, and the truth’s own stray spaces nowhere', () => {
  const dirty = column('A', 'B', 'C', 'D', 'e', 'f', 'g', 'h ');
  const clean = column('a', 'b', 'c', 'd', 'e', 'f', 'g', 'h ');
  const proposals = [
    propose(0, 'a', 1),
    propose(1, 'b', 0.9),
    propose(2, 'c', 0.6),
    propose(4, 'x', 0.95),
    propose(5, 'x', 0.5),
    propose(6, 'x', 0.5),
    propose(7, 'h', 1),
  ];
  expect(
    scoreTrust({ dirty, clean }, [{ ...listFindings({ proposals }), errorsLeft: 1.5 }], new Set([0])),
  ).toMatchObject({
    repair: 0.6,
    surePrecision: 0.5,
    sureRecall: 0.25,
    errorDrop: 0,
    broken: 12.5,
    suggested: 25,
    estimatedLeft: 1.5,
    left: 4,
  });
});

test('a sound table can only be harmed', () => {
  const clean = column('a', 'b');
  expect(
    scoreTrust({ dirty: clean, clean }, [listFindings({ proposals: [propose(0, 'b', 1)] })], new Set()),
  ).toMatchObject({
    repair: Number.NaN,
    errorDrop: Number.NaN,
    estimatedLeft: Number.NaN,
    broken: 50,
    left: 1,
  });
});

test('a table with many proposals weighs no more in calibration than one with few', () => {
  const many = Array.from({ length: 8 }, () => ({ confidence: 1, isRight: true }));
  const few = [1, 0.5].map((confidence) => ({ confidence, isRight: false }));
  expect(calibrate([many, few, []])).toEqual([
    { from: 0.5, proposals: 1, share: 0.25, confidence: 0.5, accuracy: 0 },
    { from: 0.99, proposals: 9, share: 0.75, confidence: 1, accuracy: 2 / 3 },
  ]);
});
