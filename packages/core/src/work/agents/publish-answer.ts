import { type AgentAnswer, type Factor, type Flag, maskOfRows, type Proposal, valueAt } from '@emend/table';
import { tidySpaces } from '@emend/text';
import { counted } from '@emend/text/words';
import { MODE_ALLOWS, memoWeakly } from '@emend/values';
import { FROM_REVIEW } from '../../cleaning/factors/programs';
import { readStanding, readSuspensions } from '../../cleaning/factors/suspensions';
import type { Run } from '../../generated/client';
import { readStatesNow } from '../../ledger/cells';
import { LedgerWriter } from '../../ledger/changeset';
import { inheritFactors } from '../../ledger/factor-sets';
import { recordFlags, recordRepairs } from '../../ledger/record';
import { Refusal } from '../../platform/refusal';
import { publishRun } from '../../platform/runs/lease';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import { readHead } from '../../platform/table/head';
import { refuseTooManyFlags } from '../jobs/cell-limits';
import type { AgentInput } from './agent-input';

/** The findings on cells that the agent was asked about, the first for each, unless people have got there since. */
async function stillOpen<Finding extends Flag>(
  writer: LedgerWriter,
  { table, snapshots, view }: AgentInput,
  findings: readonly (readonly Finding[])[],
) {
  const cells = table.columns.flatMap((column, position) => {
    const isAsked = maskOfRows(view.cells[position]);
    const isFirst = ({ row }: Finding) => {
      if (!isAsked[row]) return false;
      isAsked[row] = 0;
      return true;
    };
    const snapshot = snapshots[position];
    return findings[position]
      .filter(isFirst)
      .map((finding) => ({ column, row: finding.row, snapshot, finding }));
  });
  const stateOf = await readStatesNow(writer, cells);
  return cells.flatMap((cell) => {
    const [{ column, row, snapshot, finding }, state] = [cell, stateOf(cell)];
    return !state.vouch && state.value === valueAt(snapshot.current, row) ? { column, finding, state } : [];
  });
}

const creditedAs = ({ program }: AgentInput, self: Factor) => (program === FROM_REVIEW ? [] : [self]);

async function appendFlags(writer: LedgerWriter, input: AgentInput, answer: AgentAnswer, self: Factor) {
  const cells = await stillOpen(
    writer,
    input,
    answer.map(({ flags }) => flags),
  );
  if (cells.length === 0) return 0;
  const inherit = await inheritFactors(writer.tx, []);
  const credit = memoWeakly((factors: readonly Factor[]) =>
    inherit([...creditedAs(input, self), ...factors.filter(({ role }) => role !== 'repairer')], []),
  );
  const summary = `${self.name} flagged ${counted(cells.length, 'cell')} for “${input.job.name}”`;
  await recordFlags(
    writer.tx,
    await writer.append({ kind: 'program', summary, jobRunIds: [input.job.id] }),
    cells.map(({ column, state, finding: { row, confidence, reason, factors } }) => ({
      columnId: column.id,
      row,
      value: state.value,
      confidence,
      reason,
      factors: credit(factors),
    })),
  );
  return cells.length;
}

/** To remove stray spaces keeps the meaning, whichever program does it. */
const notingTidying = (before: string, proposal: Proposal): Proposal =>
  !proposal.isTidying && tidySpaces(before) === proposal.after ? { ...proposal, isTidying: true } : proposal;

async function appendProposals(writer: LedgerWriter, input: AgentInput, answer: AgentAnswer, self: Factor) {
  const { table, job, view } = input;
  // As they are now: a column's mode may have changed while the program worked.
  const modes = new Map(
    (await readHead(writer.tx, table.id))?.columns.map(({ id, settings }) => [id, settings.mode]),
  );
  const cells = (
    await stillOpen(
      writer,
      input,
      answer.map(({ proposals }) => proposals),
    )
  )
    .map(({ column, state, finding }) => ({ column, state, finding: notingTidying(state.value, finding) }))
    .filter(({ column, state: { value, rejected }, finding }) => {
      const mode = modes.get(column.id);
      if (mode && !MODE_ALLOWS[mode](value, finding)) return false;
      return finding.after !== value && !rejected.includes(finding.after);
    });
  if (cells.length === 0) return 0;
  const inherit = await inheritFactors(
    writer.tx,
    cells.flatMap(({ state }) => state.flags),
  );
  // Where others pointed to the cell, the finding of it is theirs.
  const credit = memoWeakly((factors: readonly Factor[]) => [
    ...creditedAs(input, self),
    ...factors.filter(({ role }) => !view.areFlagged || role !== 'detector'),
  ]);
  const summary = `${self.name} proposed ${counted(cells.length, 'repair')} for “${job.name}”`;
  await recordRepairs(
    writer.tx,
    await writer.append({ kind: 'program', summary, jobRunIds: [job.id] }),
    'proposed',
    cells.map(({ column, state, finding }) => ({
      columnId: column.id,
      row: finding.row,
      before: state.value,
      after: finding.after,
      confidence: finding.confidence,
      pattern: finding.pattern,
      reason: finding.reason,
      isTidying: finding.isTidying,
      factors: inherit(credit(finding.factors), state.flags),
      groupColumnIds: finding.groupColumns?.map((position) => table.columns[position].id),
      twinRow: finding.twinRow,
    })),
  );
  return cells.length;
}

/**
 * Writes a program's flags or proposals to the ledger, as a person's are. None of it changes a value. `first` runs
 * in the same transaction, with the table locked.
 */
export async function publishAnswer(
  services: Services,
  run: Run,
  input: AgentInput,
  answer: AgentAnswer,
  first?: (tx: Transaction) => Promise<void>,
) {
  const { table, job, program, work } = input;
  if (work === 'detect') refuseTooManyFlags(answer.map(({ flags }) => flags));
  const runs = await publishRun(services, run, async (tx, locked) => {
    if (!locked) throw new Error('An agent’s run has a table');
    await first?.(tx);
    const writer = new LedgerWriter(services, tx, locked, {
      tableId: table.id,
      authorId: job.starter.id,
      role: 'admin',
      basedOn: table.version,
      idempotencyKey: run.id,
    });
    const { id: key, name } = program.actsAs ?? program;
    const self: Factor = {
      role: work === 'detect' ? 'detector' : 'repairer',
      key,
      name,
    };
    if ((await readSuspensions(tx, table.datasetId))(self))
      throw new Refusal('forbidden', `${name} is suspended.`);
    const stands = await readStanding(tx, table);
    const trusted = answer.map(({ flags, proposals }) => ({
      flags: flags.filter(stands),
      proposals: proposals.filter(stands),
    }));
    const data =
      work === 'detect'
        ? { flagCount: await appendFlags(writer, input, trusted, self) }
        : { proposalCount: await appendProposals(writer, input, trusted, self) };
    await tx.run.update({ where: { id: run.id }, data });
    return writer.finish();
  });
  for (const next of runs ?? []) services.queue.wake(next);
  return runs !== null;
}
