import { useCases } from '@emend/core';
import { settle } from '../installation';
import { CLEAN, DIRTY, FEE, NOTE, PARCEL, WEIGHT } from './tables';

const labelOf = (row: number) =>
  CLEAN[row].map((value, at) =>
    value === DIRTY[row][at] ? { kind: 'right' } : { kind: 'corrected', value },
  );

/** Labels, and a review of what the method made of them. */
export async function teachMethod({ curator }) {
  const { person, tableId, columnIds } = curator;
  await curator.setFormat(NOTE, { type: 'text', mode: 'never-fill' });
  const [skipped] = (await useCases.claimRows(person, { tableId })).rows;
  await useCases.skipRow(person, { tableId, row: skipped });
  await curator.label(0, labelOf(0).with(NOTE, { kind: 'unsure' }).with(PARCEL, { kind: 'wrong' }));
  for (const row of [0, 1, 2, 3]) await curator.label(row, labelOf(row));
  await curator.withdraw(3);
  await settle(person);

  const { runId, items } = await useCases.listOpenProposals(person, { tableId, limit: 100 });
  const [first, second] = items.filter(({ columnId }) => columnId === columnIds[WEIGHT]);
  await curator.decide('accept', runId, WEIGHT, { pattern: first.pattern, only: [first.row] });
  await curator.decide('reject', runId, WEIGHT, { pattern: second.pattern, only: [second.row] });
}

/** Reports, edits, a bulk fix and an undo, and each kind of verdict. */
export async function editAndJudge({ parcels, user, curator, validator }) {
  const { person, tableId, columnIds } = curator;
  await user.report(10, WEIGHT, { suggestion: '31', note: 'It felt heavier' });
  await curator.set(10, WEIGHT, '31', { note: 'Weighed again' });
  await validator.judge(10, WEIGHT, 'accept');
  // A second opinion scores the first.
  await parcels.judge(10, WEIGHT, 'accept');
  await curator.set(11, WEIGHT, '99');
  await validator.judge(11, WEIGHT, 'overturn');
  await curator.set(12, WEIGHT, '98');
  await validator.judge(12, WEIGHT, 'sendBack');
  await curator.set(13, WEIGHT, '97');
  await curator.undo();
  await curator.set(13, FEE, '0.75');

  const fix = { kind: 'replace', find: 'lines', replacement: 'rows' };
  const request = { ...(await curator.write()), columnId: columnIds[NOTE], fix };
  const { digest } = await useCases.previewFix(person, { ...request, limit: 0 });
  await useCases.applyFix(person, { ...request, digest });
  const on = { columnId: columnIds[WEIGHT], row: 10 };
  await useCases.addComment(user.person, { tableId, on, text: 'Thank you' });
}

/** The first pair's second row gets its blank note filled from its twin. */
export async function linkDuplicates({ curator }) {
  const { person, tableId } = curator;
  for (const [answer, rows] of Object.entries({ same: [2, 23], different: [4, 25], unsure: [5, 26] })) {
    await useCases.answerPair(person, { ...(await curator.write()), rows, answer });
  }
  await useCases.findDuplicates(person, { tableId });
}
