import { Prisma } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import { pushEntries, type Standing, standingAt, validatorOfRepair } from '../read-entries';
import type { Entry } from '../replay';
import { type OwnFields, packRecords, Records } from './records';

/** Few enough that other requests are not kept waiting while a stretch is unpacked. */
export const STRETCH_ROWS = 2 ** 16;

type SharedByDecisions = Pick<
  Standing,
  | 'version'
  | 'kind'
  | 'endorsement'
  | 'repairVersion'
  | 'jobRunIds'
  | 'withdraws'
  | 'carriedFrom'
  | 'personId'
  | 'isVerdict'
  | 'isLive'
> & { readonly isAutomatic: boolean; readonly isRebased: boolean };
type SharedByRepairs = Pick<Entry, 'version' | 'pattern' | 'isTidying' | 'factorSetId' | 'reliesOn'>;

const OWN = {
  Decision: { numbers: [], texts: ['value', `coalesce("rebasedFrom", '')`] },
  Repair: {
    numbers: [`coalesce(confidence, 'NaN')`, `coalesce("twinRow", 'NaN'::float8)`],
    texts: ['before'],
  },
  Flag: { numbers: ['confidence'], texts: [] },
  Verdict: { numbers: [], texts: [] },
} satisfies Record<string, OwnFields>;

/** A column's ledger for a stretch of rows, as it stands at one version, held by field. */
export class LedgerStretch {
  private constructor(
    readonly decisions: Records<SharedByDecisions>,
    private readonly repairs: Records<SharedByRepairs>,
    private readonly flags: Records<Pick<Entry, 'version' | 'factorSetId'>>,
    private readonly verdicts: Records<Pick<Entry, 'version'>>,
  ) {}

  /** Each table is read along its key, and they are joined only when a cell is asked for. */
  static async read(db: Transaction, columnId: number, version: number, first: number) {
    // Grouped by 4,096 rows as well, so that long values cannot make one result too long.
    const grouped = (table: keyof typeof OWN, keys = '', more = '') => Prisma.sql`(
      SELECT version ${Prisma.raw(keys + more)}, ${packRecords(OWN[table])} AS hex FROM ${Prisma.raw(`"${table}"`)}
      WHERE "columnId" = ${columnId} AND row >= ${first} AND row < ${first + STRETCH_ROWS} AND version <= ${version}
      GROUP BY row >> 12, version ${Prisma.raw(keys + more.replace(/ AS .*/, ''))})`;
    const { fields, joins } = standingAt(version);
    const decisions = grouped(
      'Decision',
      ', "tableId", kind, endorsement, "repairVersion", withdraws, "carriedFrom", "isAutomatic", "authorId"',
      ', "rebasedFrom" IS NOT NULL AS "isRebased"',
    );
    const groups = await db.$queryRaw<{ source: string; shared: never; hex: string }[]>`
      SELECT 'Decision' AS source, d.version, hex,
             (SELECT to_json(s) FROM (SELECT ${fields}, d."isAutomatic", d."isRebased") s) AS shared
      FROM ${decisions} d ${joins}
      UNION ALL SELECT 'Repair', version, hex,
             (SELECT to_json(s) FROM (SELECT version, pattern, "isTidying", "factorSetId", ${validatorOfRepair} AS "reliesOn") s)
      FROM ${grouped('Repair', ', pattern, "isTidying", "factorSetId"')} r
      UNION ALL SELECT 'Flag', version, hex, (SELECT to_json(s) FROM (SELECT version, "factorSetId") s)
      FROM ${grouped('Flag', ', "factorSetId"')} f
      UNION ALL SELECT 'Verdict', version, hex, json_build_object('version', version) FROM ${grouped('Verdict')} v`;
    const recordsOf = <Shared extends Pick<Entry, 'version'>>(table: keyof typeof OWN) => {
      const own: { shared: Shared; hex: string }[] = groups.filter(({ source }) => source === table);
      own.sort((a, b) => a.shared.version - b.shared.version);
      return new Records(OWN[table], own, first, STRETCH_ROWS);
    };
    return new LedgerStretch(
      recordsOf('Decision'),
      recordsOf('Repair'),
      recordsOf('Flag'),
      recordsOf('Verdict'),
    );
  }

  get byteLength(): number {
    const { decisions, repairs, flags, verdicts } = this;
    return decisions.byteLength + repairs.byteLength + flags.byteLength + verdicts.byteLength;
  }

  /** As `readEntries` gives them. */
  entriesAt(row: number): Entry[] {
    const { decisions, repairs, flags, verdicts } = this;
    const live: Entry[] = [];
    for (let place = decisions.firstOf(row); decisions.rows[place] === row; place++) {
      const made = decisions.sharedAt(place);
      const [repair, flag] = [repairs.placeOf(row, made.repairVersion), flags.placeOf(row, made.version)];
      const ofRepair = repair < 0 ? undefined : repairs.sharedAt(repair);
      // Field by field, as a spread takes several times as long.
      pushEntries(live, {
        version: made.version,
        kind: made.kind,
        endorsement: made.endorsement,
        repairVersion: made.repairVersion,
        jobRunIds: made.jobRunIds,
        withdraws: made.withdraws,
        carriedFrom: made.carriedFrom,
        personId: made.personId,
        isVerdict: made.isVerdict,
        isLive: made.isLive,
        value: decisions.textAt(place, 0),
        rebasedFrom: made.isRebased ? decisions.textAt(place, 1) : null,
        isInspected: verdicts.placeOf(row, made.version) >= 0,
        before: ofRepair ? repairs.textAt(repair, 0) : null,
        pattern: ofRepair?.pattern ?? null,
        isTidying: ofRepair?.isTidying ?? null,
        twinRow: ofRepair ? repairs.numberAt(repair, 1) : null,
        reliesOn: made.isAutomatic ? (ofRepair?.reliesOn ?? null) : null,
        factorSetId: flag >= 0 ? flags.sharedAt(flag).factorSetId : (ofRepair?.factorSetId ?? null),
        confidence: flag >= 0 ? flags.numberAt(flag, 0) : ofRepair ? repairs.numberAt(repair, 0) : null,
      });
    }
    return live;
  }
}
