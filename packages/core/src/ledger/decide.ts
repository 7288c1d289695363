import type { Changeset, Repair } from '../generated/client';
import type { Transaction } from '../platform/services/database';
import { given } from '../platform/services/given';
import type { Actor } from '../platform/use-case';
import { addressOf, type CellAddress, readStatesNow, type SeenCell } from './cells';
import type { ChangesetFields, LedgerWriter } from './changeset';
import { inheritFactors, personFactor } from './factor-sets';
import { lookUp } from './look-up';
import {
  type NewDecision,
  type NewFlag,
  type NewRepair,
  recordDecisions,
  recordFlags,
  recordRepairs,
} from './record';
import type { CellState, Endorsement } from './replay';

/** What a person says of a cell: the value that it should have, or with none, that its value is wrong. */
export interface CellClaim extends SeenCell {
  readonly rightValue?: string;
  /** The words of the bulk fix that it is part of. */
  readonly pattern?: string;
}

/** What a person says in one action. */
export interface Judgement {
  readonly claims?: readonly CellClaim[];
  /** Of programs' proposals, which keep their own provenance. */
  readonly accepted?: readonly NewRepair[];
  readonly rejected?: readonly NewRepair[];
  readonly reports?: readonly NewFlag[];
  /** A validator's. */
  readonly verdicts?: readonly NewDecision[];
}

/** For a pattern: one cell is looked at, and more may not be. */
export const lookAt = (cells: readonly unknown[]): Endorsement => (cells.length === 1 ? 'saw' : 'amongMany');

type Taken = CellAddress & { readonly version: number };

/** The cells that these proposals read, by their address. */
async function readCellsRead(tx: Transaction, proposals: readonly Taken[]) {
  if (proposals.length === 0) return new Map<string, never>();
  const taken = given(proposals, {
    columnId: ['int', ({ columnId }) => columnId],
    row: ['int', ({ row }) => row],
    version: ['int', ({ version }) => version],
  });
  const repairs = await tx.$queryRaw<Pick<Repair, 'columnId' | 'row' | 'groupColumnIds' | 'twinRow'>[]>`
    SELECT r."columnId", r.row, "groupColumnIds", "twinRow"
    FROM ${taken} taken JOIN ${lookUp('Repair', 'taken', 'taken.version')} r
      ON cardinality("groupColumnIds") > 0 OR "twinRow" IS NOT NULL`;
  return new Map(repairs.map((repair) => [addressOf(repair), repair]));
}

/** Each claim as the author's repair, confirmation or word that the cell is wrong, according to the cell's state. */
async function resolveClaims(
  tx: Transaction,
  author: Actor,
  claims: readonly CellClaim[],
  states: readonly CellState[],
) {
  const inherit = await inheritFactors(
    tx,
    states.flatMap(({ flags, proposals }) => (flags.length > 0 ? flags.concat(proposals) : proposals)),
  );
  const repairer = [personFactor('repairer', author)];
  const finder = [personFactor('detector', author), ...repairer];
  const repairs: NewRepair[] = [];
  const decisions: NewDecision[] = [];
  const taken: Taken[] = [];
  for (const [place, { column, row, rightValue: after, pattern }] of claims.entries()) {
    const [columnId, { value, flags, proposals }] = [column.id, states[place]];
    if (after === undefined) decisions.push({ columnId, row, value, kind: 'reported' });
    else if (after === value) decisions.push({ columnId, row, value, kind: 'confirmed' });
    else {
      const agreeing = proposals.filter((proposal) => proposal.value === after);
      const sources = [...flags, ...agreeing];
      // Someone who corrects a cell that nothing pointed to has also found the error.
      const factors = sources.length > 0 ? inherit(repairer, sources) : finder;
      // A proposal that they took is still its program's repair too.
      const proposal = agreeing.at(0);
      if (proposal) taken.push({ columnId, row, version: proposal.version });
      const confidence = proposal?.confidence ?? undefined;
      repairs.push({ columnId, row, before: value, after, factors, confidence, pattern, reason: pattern });
    }
  }
  const cellsRead = await readCellsRead(tx, taken);
  const withCellsRead = (repair: NewRepair) => {
    const read = cellsRead.get(addressOf(repair));
    return read
      ? { ...repair, groupColumnIds: read.groupColumnIds, twinRow: read.twinRow ?? undefined }
      : repair;
  };
  return { repairs: cellsRead.size > 0 ? repairs.map(withCellsRead) : repairs, decisions };
}

/**
 * Every decision by a person, as one changeset. It answers their tasks on those cells, wherever they did the work. A
 * verdict may have an endorsement of its own, as a validator looks at a sample of a pattern.
 */
export async function decide(
  writer: LedgerWriter,
  fields: ChangesetFields,
  { claims = [], accepted = [], rejected = [], reports = [], verdicts = [] }: Judgement,
  endorsement: Endorsement,
): Promise<Changeset> {
  const { tx, followers } = writer;
  const author =
    writer.request.author ?? (await tx.user.findUniqueOrThrow({ where: { id: writer.request.authorId } }));
  const stateOf = await readStatesNow(writer, claims);
  const settled = claims
    .filter(({ rightValue }) => rightValue !== undefined)
    .map(({ column, row }) => ({ columnId: column.id, row }));
  const jobRunIds = [
    ...(fields.jobRunIds ?? []),
    ...(await followers.finishTasks(writer, 'repair', settled.concat(accepted))),
    ...(await followers.finishTasks(writer, 'validate', verdicts)),
  ];
  const changeset = await writer.append({ ...fields, jobRunIds });
  writer.decidedCounts.set(
    changeset.version,
    claims.length + accepted.length + rejected.length + reports.length + verdicts.length,
  );
  const signature = { endorsement };
  await writer.inParts(claims, async (part) => {
    const { repairs, decisions } = await resolveClaims(tx, author, part, part.map(stateOf));
    await recordRepairs(tx, changeset, 'applied', repairs, signature);
    await recordDecisions(tx, changeset, decisions, signature);
  });
  // Whoever accepts a proposal answers for it beside its program, in Review as in a task.
  const repairer = personFactor('repairer', author);
  await writer.inParts(accepted, (part) =>
    recordRepairs(tx, changeset, 'applied', part, { endorsement, repairer }),
  );
  await writer.inParts(rejected, (part) => recordRepairs(tx, changeset, 'rejected', part, signature));
  await writer.inParts(verdicts, (part) => recordDecisions(tx, changeset, part, signature));
  await recordFlags(tx, changeset, reports, signature);
  return changeset;
}
