import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { writeLedger } from '../../ledger/changeset';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';
import { loadLinks } from './links';
import { readMatches } from './matches';

/** Links all the matches that the person was shown, surest first, as one changeset. None overrules an answer, even Unsure. */
export const linkMatches = defineUseCase(
  z.object({ tableId: field.id, foundAt: field.index, idempotencyKey: field.idempotencyKey }),
  async (context, { tableId, foundAt, idempotencyKey }) => {
    const { table, role } = await authorise(context, tableId, 'link');
    return writeLedger(context, { tableId, role, basedOn: table.version, idempotencyKey }, async (writer) => {
      const found = await readMatches(writer.tx, tableId);
      if (found?.version !== foundAt)
        throw new Refusal('conflict', 'Newer matches have replaced these. Please look again.');
      const links = await loadLinks(writer.tx, writer.table);
      const answers = [];
      for (const { rows, probability } of found.matches.toSorted((a, b) => b.probability - a.probability)) {
        if (links.answerOn(rows)) continue;
        links.join(...rows);
        answers.push({ row: rows[0], otherRow: rows[1], answer: 'same' as const, confidence: probability });
      }
      if (answers.length === 0) throw new Refusal('conflict', 'These matches have already been decided.');
      const { version } = await writer.append({
        kind: 'link',
        summary: `Linked ${counted(answers.length, 'pair')} that the duplicate finder matched`,
      });
      await writer.tx.pairAnswer.createMany({ data: answers.map((pair) => ({ ...pair, tableId, version })) });
    });
  },
);
