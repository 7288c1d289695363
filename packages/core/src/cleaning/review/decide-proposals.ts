import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { writeLedger } from '../../ledger/changeset';
import { decide, lookAt } from '../../ledger/decide';
import { refuseTooManyRecords } from '../../ledger/record';
import { Refusal } from '../../platform/refusal';
import { heavyWrite, offload } from '../../platform/runs/heavy-work';
import { atVersion, columnOf } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { readColumnView } from '../findings/column-view';
import { generalise, isHeavyDecision, keepSteps } from '../recipe/keep-patterns';
import { alreadyDecided, openRepairs } from './open-repairs';

const schema = z.object({
  tableId: field.id,
  runId: field.id.nullable(),
  columnId: field.index,
  pattern: z.string(),
  /** Just these rows of the pattern. */
  only: z.array(field.index).optional(),
  /** Rows of the pattern that stay open. */
  except: z.array(field.index).default([]),
  verdict: z.enum(['accept', 'reject']),
  basedOn: field.index,
  idempotencyKey: field.idempotencyKey,
});

export const deciding = heavyWrite('decide-proposals', async (context, input: z.output<typeof schema>) => {
  const { tableId, runId, columnId, pattern, verdict } = input;
  const { table, role } = await authorise(context, tableId, 'repair');
  const column = columnOf(table, columnId);
  const then = atVersion(table, input.basedOn);
  const seen = await readColumnView(context, then, runId, columnId);
  const [only, except] = [input.only && new Set(input.only), new Set(input.except)];
  const open = seen.inPattern(pattern);
  const ticked = open.where((at) => !except.has(open.rows[at]) && (only?.has(open.rows[at]) ?? true));
  refuseTooManyRecords(
    ticked.length,
    'Make this change by a formula or a conversion, which have no such limit.',
  );
  const chosen = [...ticked];

  if (column.isProtected && verdict === 'accept' && chosen.length > 1) {
    throw new Refusal('invalid', `${column.title} is protected, so accept its repairs one at a time.`);
  }

  // To accept one cell says nothing of the others.
  const own = { column, seen, proposals: chosen, kept: input.except };
  const steps = verdict === 'accept' && !only ? await generalise(context, then, own) : [];

  return writeLedger(context, { ...input, role }, async (writer) => {
    const repairs = await openRepairs(writer, table, own);
    if (repairs.length === 0) throw alreadyDecided();
    const verb = verdict === 'accept' ? 'Accepted' : 'Rejected';
    const summary = `${verb} ${counted(repairs.length, 'repair')} in ${column.title}: ${pattern}`;
    const judgement = verdict === 'accept' ? { accepted: repairs } : { rejected: repairs };
    const changeset = await decide(writer, { kind: 'review', runId, summary }, judgement, lookAt(chosen));
    await keepSteps(writer.tx, changeset, steps);
  });
});

/**
 * Accepts or rejects a pattern of the run that the person was shown, as one changeset with a repair for
 * each cell. Only proposals that were open when they looked, and still are, are decided.
 */
export const decideProposals = defineUseCase(schema, async (context, input) => {
  const { table } = await authorise(context, input.tableId, 'repair');
  const isHeavy = isHeavyDecision(table, input.only?.length ?? 0, !input.only);
  return offload(context, deciding, isHeavy, { ...input, actor: context.actor });
});
