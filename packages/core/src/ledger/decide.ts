import type { Changeset, Repair } from '../generated/client';
import type { Transaction } from '../platform/services/database';
import type { Actor } from '../platform/use-case';
import { type CellAddress, type SeenCell, withStates } from './cells';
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
import type { Endorsement } from './replay';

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

/** The cells that these proposals read, by column and row. */
async function readCellsRead(tx: Transaction, proposals: readonly Taken[]) {
  if (proposals.length === 0) return new Map<string, Partial<NewRepair>>();
  const repairs = await tx.$queryRaw<Pick<Repair, 'columnId' | 'row' | 'groupColumnIds' | 'twinRow'>[]>`
    SELECT r."columnId", r.row, "groupColumnIds", "twinRow"
    FROM unnest(${proposals.map(({ columnId }) => columnId)}::int[], ${proposals.map(({ row }) => row)}::int[],
                ${proposals.map(({ version }) => version)}::int[]) AS taken ("columnId", row, version)
    JOIN ${lookUp('Repair', 'taken', 'taken.version')} r ON true`;
  return new Map(
    repairs.map(({ columnId, row, groupColumnIds, twinRow }) => [
      `${columnId}/${row}`,
      { groupColumnIds, twinRow: twinRow ?? undefined },
    ]),
  );
}

/** Each claim as the author's repair, confirmation or word that the cell is wrong, according to what the cell holds. */
async function resolveClaims(writer: LedgerWriter, author: Actor, claims: readonly CellClaim[]) {
  if (claims.length === 0) return { repairs: [], decisions: [] };
  const cells = await withStates(writer, claims);
  const inherit = await inheritFactors(
    writer.tx,
    cells.flatMap(({ state }) => [...state.flags, ...state.proposals]),
  );
  const [detector, repairer] = [personFactor('detector', author), personFactor('repairer', author)];
  const repairs: NewRepair[] = [];
  const decisions: NewDecision[] = [];
  const taken: Taken[] = [];
  for (const { column, row, rightValue, pattern, state } of cells) {
    const cell = { columnId: column.id, row };
    const { value } = state;
    if (rightValue === undefined) decisions.push({ ...cell, value, kind: 'reported' });
    else if (rightValue === value) decisions.push({ ...cell, value, kind: 'confirmed' });
    else {
      const sources = [
        ...state.flags,
        ...state.proposals.filter((proposal) => proposal.value === rightValue),
      ];
      // Someone who corrects a cell that nothing pointed to has also found the error.
      const factors = inherit(sources.length > 0 ? [repairer] : [detector, repairer], sources);
      // A proposal that they took is still its program's repair too.
      const proposal = sources.find(({ kind }) => kind === 'proposed');
      if (proposal) taken.push({ ...cell, version: proposal.version });
      const confidence = proposal?.confidence ?? undefined;
      repairs.push({
        ...cell,
        before: value,
        after: rightValue,
        factors,
        confidence,
        pattern,
        reason: pattern,
      });
    }
  }
  const cellsRead = await readCellsRead(writer.tx, taken);
  return {
    repairs: repairs.map((repair) => ({ ...repair, ...cellsRead.get(`${repair.columnId}/${repair.row}`) })),
    decisions,
  };
}

/** Whoever accepts a proposal answers for it beside its program, in Review as in a task. */
function signed(repairs: readonly NewRepair[], author: Actor): NewRepair[] {
  const repairer = personFactor('repairer', author);
  // Equal sets of factors are one array, and so stored once.
  const sets = new Map(
    [...new Set(repairs.map(({ factors }) => factors))].map((set) => [set, [...set, repairer]]),
  );
  return repairs.map((repair) => ({ ...repair, factors: sets.get(repair.factors) ?? [] }));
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
  const author = await tx.user.findUniqueOrThrow({ where: { id: writer.request.authorId } });
  const { repairs, decisions } = await resolveClaims(writer, author, claims);
  const applied = [...repairs, ...signed(accepted, author)];
  const jobRunIds = [
    ...(fields.jobRunIds ?? []),
    ...(await followers.finishTasks(writer, 'repair', [
      ...applied,
      ...decisions.filter(({ kind }) => kind === 'confirmed'),
    ])),
    ...(await followers.finishTasks(writer, 'validate', verdicts)),
  ];
  const changeset = await writer.append({ ...fields, jobRunIds });
  const endorse = <Item>(items: readonly Item[]) => items.map((item) => ({ endorsement, ...item }));
  await recordRepairs(tx, changeset, 'applied', endorse(applied));
  await recordRepairs(tx, changeset, 'rejected', endorse(rejected));
  await recordDecisions(tx, changeset, endorse([...decisions, ...verdicts]));
  await recordFlags(tx, changeset, endorse(reports));
  return changeset;
}
