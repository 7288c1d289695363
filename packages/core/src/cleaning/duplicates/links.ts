import { groupBy } from '@emend/table';
import type { Sameness } from '../../generated/client';
import type { Cache } from '../../platform/services/cache';
import type { Transaction } from '../../platform/services/database';
import { inForce } from '../../platform/table/in-force';

export interface StandingAnswer {
  readonly row: number;
  readonly otherRow: number;
  readonly answer: Sameness;
  /** Null where a person looked at the pair. */
  readonly confidence: number | null;
}

/** Which rows of a table people have said are one record, and which are not. */
export class Links {
  private readonly groupByRow = new Map<number, number[]>();
  private readonly partners = { different: new Map<number, number[]>(), unsure: new Map<number, number[]>() };

  /** Each pair's newest answer, oldest first. */
  constructor(readonly answers: readonly StandingAnswer[]) {
    for (const { row, otherRow, answer } of answers) {
      if (answer === 'same') {
        this.join(row, otherRow);
        continue;
      }
      const partners = this.partners[answer];
      partners.set(row, [...(partners.get(row) ?? []), otherRow]);
      partners.set(otherRow, [...(partners.get(otherRow) ?? []), row]);
    }
  }

  /** The row and all its twins. */
  groupOf(row: number): readonly number[] {
    return this.groupByRow.get(row) ?? [row];
  }

  /** Those of two rows or more among the rows present, each in order. */
  groups(present: Uint8Array): number[][] {
    return [...new Set(this.groupByRow.values())]
      .map((rows) => rows.filter((row) => present[row]).sort((a, b) => a - b))
      .filter((rows) => rows.length > 1)
      .sort((a, b) => a[0] - b[0]);
  }

  areLinked(a: number, b: number): boolean {
    return this.groupOf(a) === this.groupByRow.get(b);
  }

  /** The pairs that were given this answer, and that linking these two rows would put in one group. */
  objections(a: number, b: number, answer: 'different' | 'unsure' = 'different'): [number, number][] {
    const other = this.groupOf(b);
    return this.groupOf(a).flatMap((row) =>
      (this.partners[answer].get(row) ?? [])
        .filter((rival) => other.includes(rival))
        .map((rival): [number, number] => [row, rival]),
    );
  }

  /** What people have said of two rows, or of their twins. Null while the pair is open. */
  answerOn([a, b]: readonly [number, number]): Sameness | null {
    if (this.areLinked(a, b)) return 'same';
    return (
      (['different', 'unsure'] as const).find((answer) => this.objections(a, b, answer).length > 0) ?? null
    );
  }

  join(a: number, b: number): void {
    if (this.areLinked(a, b)) return;
    const [larger, smaller] = [a, b]
      .map((row) => this.groupByRow.get(row) ?? [row])
      .sort((x, y) => y.length - x.length);
    this.groupByRow.set(larger[0], larger);
    for (const row of smaller) {
      larger.push(row);
      this.groupByRow.set(row, larger);
    }
  }
}

const BYTES_PER_ANSWER = 200;

/** The newest version, up to the table's, at which its links changed. 0 if it never had any. */
export async function linksChangedAt(
  db: Transaction,
  table: { id: string; version: number },
): Promise<number> {
  const [{ version }] = await db.$queryRaw<{ version: number }[]>`
    SELECT coalesce(max(greatest(c.version, undo.version, redo.version)), 0) AS version FROM "Changeset" c
    LEFT JOIN "Changeset" undo ON undo."tableId" = c."tableId" AND undo.undoes = c.version AND undo.version <= ${table.version}
    LEFT JOIN "Changeset" redo ON redo."tableId" = c."tableId" AND redo.undoes = undo.version AND redo.version <= ${table.version}
    WHERE c."tableId" = ${table.id}::uuid AND c.kind = 'link' AND c.version <= ${table.version}`;
  return version;
}

/**
 * A changeset that parts a row from its group also says `same` of the rest, lest they fall apart. Nobody judged those
 * pairs, so they keep together only the rows that the answers in force had linked before.
 */
function keptTogether(answers: readonly StandingAnswer[], before: Links): StandingAnswer[] {
  const rest = new Set(
    answers.flatMap(({ row, otherRow, answer }) => (answer === 'same' ? [row, otherRow] : [])),
  );
  return [...groupBy([...rest], (row) => before.groupOf(row)[0]).values()].flatMap((rows) => {
    const [row, ...others] = rows.sort((a, b) => a - b);
    return others.map((otherRow) => ({ row, otherRow, answer: 'same' as const, confidence: null }));
  });
}

/** Inside a transaction, this sees that transaction's own answers. */
export async function loadLinks(
  db: Transaction,
  { id, version }: { id: string; version: number },
): Promise<Links> {
  const stored = await db.$queryRaw<(StandingAnswer & { version: number })[]>`
    SELECT version, row, "otherRow", answer::text, confidence FROM "PairAnswer" a
    WHERE "tableId" = ${id}::uuid AND version <= ${version} AND ${inForce('a', version)}
    ORDER BY version, row, "otherRow"`;
  const newest = new Map<string, StandingAnswer>();
  for (const given of groupBy(stored, (answer) => answer.version).values()) {
    const apart = given.filter(({ answer }) => answer === 'different');
    const isParting = apart.length > 0 && apart.length < given.length;
    const answers = isParting ? [...apart, ...keptTogether(given, new Links([...newest.values()]))] : given;
    for (const { row, otherRow, answer, confidence } of answers) {
      const pair = `${row}/${otherRow}`;
      newest.delete(pair);
      newest.set(pair, { row, otherRow, answer, confidence });
    }
  }
  return new Links([...newest.values()]);
}

/** For a version that has been committed. The result is shared, so it must not be joined. */
export async function readLinks(
  { db, cache }: { db: Transaction; cache: Cache },
  table: { id: string; version: number },
): Promise<Links> {
  const version = await linksChangedAt(db, table);
  if (version === 0) return new Links([]);
  return cache.load(`links/${table.id}/${version}`, async () => {
    const value = await loadLinks(db, { id: table.id, version });
    return { value, bytes: BYTES_PER_ANSWER * value.answers.length };
  });
}
