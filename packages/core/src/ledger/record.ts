import type { Factor, Flag } from '@emend/table';
import { counted } from '@emend/text/words';
import { type Changeset, type DecisionKind, Prisma } from '../generated/client';
import { oneAhead } from '../platform/parts';
import { Refusal } from '../platform/refusal';
import type { Transaction } from '../platform/services/database';
import { type Fields, given, inBatches } from '../platform/services/given';
import { inForce } from '../platform/table/in-force';
import { storeFactorSets } from './factor-sets';
import type { Endorsement } from './replay';

/** What any kind of decision may have. */
interface Circumstances {
  /** Emend's doing rather than the author's, though it is in their changeset. */
  readonly isAutomatic?: boolean;
  readonly endorsement?: Endorsement | null;
  /** These three are for what steps carry, as the `Decision` model describes them. */
  readonly authorId?: string;
  readonly carriedFrom?: readonly number[];
  readonly rebasedFrom?: string;
}

export interface NewDecision extends Circumstances {
  readonly columnId: number;
  readonly row: number;
  readonly kind: DecisionKind;
  readonly value: string;
  readonly repairVersion?: number | null;
  readonly withdraws?: readonly number[];
}

export interface NewFlag extends Flag, Circumstances {
  readonly copyOf?: readonly number[];
  readonly columnId: number;
  readonly value: string;
  readonly suggestion?: string;
}

export interface NewRepair extends Circumstances {
  readonly columnId: number;
  readonly row: number;
  readonly before: string;
  readonly after: string;
  readonly factors: readonly Factor[];
  readonly confidence?: number;
  readonly pattern?: string;
  readonly reason?: string;
  readonly isTidying?: boolean;
  readonly groupColumnIds?: readonly number[];
  readonly twinRow?: number;
  readonly copyOf?: readonly number[];
}

/** Each is a record in the ledger, which every process that shows its column holds in memory. Others' writes wait meanwhile. */
export const MAX_CELLS = 2_000_000;

/** For one changeset. `advice` says what to do instead. */
export function refuseTooManyRecords(count: number, advice: string): void {
  if (count <= MAX_CELLS) return;
  throw new Refusal(
    'tooLarge',
    `This would record a repair or a flag in over ${counted(MAX_CELLS, 'cell')}, which is too many at once. ${advice}`,
  );
}

/** What one person's action says of all its cells. */
export interface Signature {
  /** For those that have none of their own. */
  readonly endorsement?: Endorsement;
  /** Joins the factors of each repair. */
  readonly repairer?: Factor;
}

const NONE: readonly number[] = [];

type Cell = Circumstances & Pick<NewDecision, 'columnId' | 'row'>;

/** With `kind`, `value`, `repairVersion` and `withdraws`, these are a decision's columns. */
const decisionFields = ({ endorsement }: Signature): Fields<Cell> => ({
  columnId: ['int', (cell) => cell.columnId],
  row: ['int', (cell) => cell.row],
  isAutomatic: ['bool', (cell) => cell.isAutomatic ?? false],
  endorsement: ['text', (cell) => (cell.endorsement === undefined ? endorsement : cell.endorsement)],
  authorId: ['text', (cell) => cell.authorId],
  carriedFrom: ['int[]', (cell) => cell.carriedFrom ?? NONE],
  rebasedFrom: ['text', (cell) => cell.rebasedFrom],
});

/** Ends a statement that has its cells `given`. */
const insertDecisions = ({ tableId, version }: Changeset) => Prisma.sql`
  INSERT INTO "Decision" ("tableId", version, "columnId", row, kind, value, "repairVersion", withdraws, "isAutomatic",
                          endorsement, "authorId", "carriedFrom", "rebasedFrom")
  SELECT ${tableId}::uuid, ${version}::int, "columnId", row, kind, value, "repairVersion", withdraws, "isAutomatic",
         endorsement, "authorId", "carriedFrom", "rebasedFrom" FROM given`;

/** Each statement is made while Postgres runs the one before. */
async function writeInBatches<Item>(
  items: readonly Item[],
  write: (batch: readonly Item[]) => PromiseLike<unknown>,
) {
  for await (const _written of oneAhead(inBatches(items), write));
}

/** Writes decisions that bring no new repair. */
export async function recordDecisions(
  tx: Transaction,
  changeset: Changeset,
  decisions: readonly NewDecision[],
  signature: Signature = {},
): Promise<void> {
  await writeInBatches(decisions, (batch) => {
    const cells = given(batch, {
      ...decisionFields(signature),
      kind: ['"DecisionKind"', (decision) => decision.kind],
      value: ['text', (decision) => decision.value],
      repairVersion: ['int', (decision) => decision.repairVersion],
      withdraws: ['int[]', (decision) => decision.withdraws ?? NONE],
    });
    return tx.$executeRaw`WITH given AS ${cells} ${insertDecisions(changeset)}`;
  });
}

/** The id of each one's set of factors, by that array. */
async function storeFactorsOf(
  tx: Transaction,
  { tableId }: Changeset,
  work: readonly { factors: readonly Factor[] }[],
  more: readonly Factor[] = [],
) {
  const own = [...new Set(work.map(({ factors }) => factors))];
  const sets = own.map((factors) => [...factors, ...more]);
  const ids = await storeFactorSets(tx, tableId, sets);
  return new Map(own.map((factors, place) => [factors, ids.get(sets[place])]));
}

/** Writes a person's or a program's flags, with their provenance. */
export async function recordFlags(
  tx: Transaction,
  changeset: Changeset,
  flags: readonly NewFlag[],
  signature: Signature = {},
): Promise<void> {
  if (flags.length === 0) return;
  const setIds = await storeFactorsOf(tx, changeset, flags);
  await writeInBatches(flags, (batch) => {
    const cells = given(batch, {
      ...decisionFields(signature),
      kind: ['"DecisionKind"', () => 'flagged'],
      value: ['text', (flag) => flag.value],
      repairVersion: ['int', () => null],
      withdraws: ['int[]', () => NONE],
      confidence: ['float8', (flag) => flag.confidence],
      reason: ['text', (flag) => flag.reason],
      suggestion: ['text', (flag) => flag.suggestion],
      factorSetId: ['int', (flag) => setIds.get(flag.factors)],
      copyOf: ['int[]', (flag) => flag.copyOf ?? NONE],
    });
    return tx.$executeRaw`
      WITH given AS ${cells}, flag AS (
        INSERT INTO "Flag" (version, "columnId", row, confidence, reason, suggestion, "factorSetId", "copyOf")
        SELECT ${changeset.version}::int, "columnId", row, confidence, reason, suggestion, "factorSetId", "copyOf" FROM given)
      ${insertDecisions(changeset)}`;
  });
}

/** Writes each repair with its provenance, and the decision that applied, rejected or proposed it. */
export async function recordRepairs(
  tx: Transaction,
  changeset: Changeset,
  kind: 'applied' | 'rejected' | 'proposed',
  repairs: readonly NewRepair[],
  signature: Signature = {},
): Promise<void> {
  if (repairs.length === 0) return;
  const { tableId, version } = changeset;
  const setIds = await storeFactorsOf(tx, changeset, repairs, signature.repairer && [signature.repairer]);
  await writeInBatches(repairs, (batch) => {
    const cells = given(batch, {
      ...decisionFields(signature),
      kind: ['"DecisionKind"', () => kind],
      value: ['text', (repair) => repair.after],
      repairVersion: ['int', () => version],
      withdraws: ['int[]', () => NONE],
      before: ['text', (repair) => repair.before],
      confidence: ['float8', (repair) => repair.confidence],
      pattern: ['text', (repair) => repair.pattern],
      reason: ['text', (repair) => repair.reason],
      isTidying: ['bool', (repair) => repair.isTidying ?? false],
      factorSetId: ['int', (repair) => setIds.get(repair.factors)],
      groupColumnIds: ['int[]', (repair) => repair.groupColumnIds ?? NONE],
      twinRow: ['int', (repair) => repair.twinRow],
      copyOf: ['int[]', (repair) => repair.copyOf ?? NONE],
    });
    return tx.$executeRaw`
      WITH given AS ${cells}, repair AS (
        INSERT INTO "Repair" ("tableId", version, "columnId", row, before, after, confidence, pattern, reason,
                              "isTidying", "factorSetId", "groupColumnIds", "twinRow", "copyOf")
        SELECT ${tableId}::uuid, ${version}::int, "columnId", row, before, value, confidence, pattern, reason,
               "isTidying", "factorSetId", "groupColumnIds", "twinRow", "copyOf" FROM given)
      ${insertDecisions(changeset)}`;
  });
}

/** Marks the cells of the changeset that an undo names as touched, but for any in which the undo has a decision already. */
export async function recordUndo(tx: Transaction, { tableId, version, undoes }: Changeset): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Decision" ("tableId", version, "columnId", row, kind, value, "repairVersion")
    SELECT "tableId", ${version}::int, "columnId", row, 'undone', value, "repairVersion"
    FROM "Decision" WHERE "tableId" = ${tableId}::uuid AND version = ${undoes} AND kind <> 'reloaded'
    ON CONFLICT DO NOTHING`;
}

/** Makes the decisions of the label `original` on its own row again, in their author's name, except in cells that have been settled since. */
export async function recordCopy(
  tx: Transaction,
  { tableId, version }: Changeset,
  original: number,
  exceptColumnIds: readonly number[],
): Promise<void> {
  await tx.$executeRaw`
    WITH kept AS (
      SELECT * FROM "Decision" d
      WHERE "tableId" = ${tableId}::uuid AND version = ${original}
        AND row = (SELECT "labelledRow" FROM "Changeset" WHERE "tableId" = d."tableId" AND version = d.version)
        AND NOT "isAutomatic" AND "columnId" <> ALL (${exceptColumnIds}::int[]) AND NOT EXISTS (
        SELECT FROM "Decision" later
        WHERE later."columnId" = d."columnId" AND later.row = d.row AND later.version > d.version
          AND later.kind NOT IN ('undone', 'rejected', 'flagged', 'proposed', 'reloaded')
          AND ${inForce('later')})),
    repair AS (
      INSERT INTO "Repair" ("tableId", version, "columnId", row, before, after, "factorSetId", "groupColumnIds")
      SELECT r."tableId", ${version}::int, "columnId", row, before, after, "factorSetId", "groupColumnIds"
      FROM "Repair" r JOIN kept USING ("columnId", row, version))
    INSERT INTO "Decision" ("tableId", version, "columnId", row, kind, value, endorsement, "authorId", "repairVersion")
    SELECT "tableId", ${version}::int, "columnId", row, kind, value, endorsement,
           coalesce("authorId", (SELECT "authorId" FROM "Changeset" WHERE "tableId" = kept."tableId" AND version = kept.version)),
           CASE WHEN "repairVersion" IS NOT NULL THEN ${version}::int END
    FROM kept`;
}
