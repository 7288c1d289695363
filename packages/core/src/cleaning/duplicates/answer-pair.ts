import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { Sameness } from '../../generated/client';
import { writeLedger } from '../../ledger/changeset';
import { checkPresent } from '../../ledger/snapshot/present-rows';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';
import { type Links, loadLinks } from './links';
import { saidToDiffer } from './refuse-relinking';

const SUMMARIES = { same: 'Linked', different: 'Kept apart', unsure: 'Left undecided' };

export const rowPair = z
  .tuple([field.index, field.index])
  .refine(([a, b]) => a !== b, 'Choose two different rows.');

const inOrder = (a: number, b: number, answer: Sameness) => ({
  row: Math.min(a, b),
  otherRow: Math.max(a, b),
  answer,
});

/** The second row leaves the group. The rest stay together, though it may have been what joined them. */
function parting(links: Links, leaver: number) {
  const [first, ...others] = links.groupOf(leaver).filter((row) => row !== leaver);
  return [
    ...[first, ...others].map((row) => inOrder(row, leaver, 'different')),
    ...others.map((row) => inOrder(first, row, 'same')),
  ];
}

/** Whether two rows are one record. `different` is remembered, and parts rows that were linked. */
export const answerPair = defineUseCase(
  z.object({
    tableId: field.id,
    rows: rowPair,
    answer: z.enum(Sameness),
    /** The answer that the person saw the pair to have, lest they overrule a newer one unawares. */
    seen: z.enum(Sameness).nullable().optional(),
    idempotencyKey: field.idempotencyKey,
  }),
  async (context, { tableId, rows: [a, b], answer, seen, idempotencyKey }) => {
    const { table, role } = await authorise(context, tableId, 'link');
    for (const row of [a, b]) await checkPresent(context, table, row);
    return writeLedger(context, { tableId, role, basedOn: table.version, idempotencyKey }, async (writer) => {
      const links = await loadLinks(writer.tx, writer.table);
      const standing = links.answerOn([a, b]);
      if (seen !== undefined && seen !== standing)
        throw new Refusal('conflict', 'This pair has been answered meanwhile, so your answer was not saved.');
      const [objection] = links.objections(a, b).filter(([row, rival]) => row !== a || rival !== b);
      if (answer === 'same' && objection) throw saidToDiffer(...objection);
      if (answer === 'unsure' && standing && standing !== 'unsure')
        throw new Refusal('conflict', 'This pair has been decided.');
      const answers =
        answer === 'different' && standing === 'same' ? parting(links, b) : [inOrder(a, b, answer)];
      const { version } = await writer.append({
        kind: 'link',
        summary: `${SUMMARIES[answer]} rows ${a + 1} and ${b + 1}`,
      });
      await writer.tx.pairAnswer.createMany({ data: answers.map((pair) => ({ ...pair, tableId, version })) });
    });
  },
);
