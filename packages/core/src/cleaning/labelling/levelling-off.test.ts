import { expect, test } from 'vitest';
import { hasLevelledOff } from './levelling-off';

// Each run is "labels:changes", oldest first, and proposes 1,000 repairs.
test.each([
  ['with no runs', '', false],
  ['when five labels change 1%', '5:900 6:2 7:2 8:2 9:2 10:2', true],
  ['when they change more', '5:900 6:3 7:2 8:2 9:2 10:2', false],
  ['before ten labels', '0:? 4:0 9:0', false],
  ['when one run served several labels', '3:? 8:500 13:4', true],
  ['when review made the changes', '5:? 7:1 7:300 10:1 10:300', true],
  ['with too few labels since the method was chosen', '10:? 14:0', false],
  ['when a change could not be counted', '5:0 8:? 10:0', false],
  ['when taking a label back changed much', '5:? 11:0 10:200', false],
])('%s', (_title, runs, expected) => {
  const steps = [...runs.matchAll(/(\d+):(\S+)/g)].map(([, labels, changes]) => ({
    labelCount: Number(labels),
    changedCount: changes === '?' ? null : Number(changes),
    proposalCount: 1000,
  }));
  expect(hasLevelledOff(steps.reverse())).toBe(expected);
});
