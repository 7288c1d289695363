import type { Factor } from '@emend/table';
import type { Verdict, WorkKind } from '../../generated/client';
import { identify, PERSON_KEY } from '../../ledger/factor-sets';
import type { Entry } from '../../ledger/replay';

export type Answers = Pick<Verdict, 'oldValue' | 'isOldWrong' | 'newValues' | 'rightValue'>;

export interface CellRecord<Known extends Factor = Factor> {
  /** In force, oldest first. */
  readonly entries: readonly Entry[];
  /** By version. */
  readonly verdicts: ReadonlyMap<number, Answers>;
  factorsOf(entry: Entry): readonly Known[];
  personAs(role: Factor['role'], personId: string): Factor;
}

export interface CellCredit {
  readonly factor: Factor;
  readonly kind: WorkKind;
  readonly workVersion: number;
  readonly verdictVersion: number;
  readonly isRight: boolean;
}

type Claim = readonly [value: string, isRight: boolean];

/** What a verdict says of a value, if anything. One that names a right value rules out those it did not see. */
export function isRightBy(
  { oldValue, isOldWrong, newValues, rightValue }: Answers,
  value: string,
): boolean | undefined {
  if (value === rightValue) return true;
  if (value === oldValue) return !isOldWrong;
  return newValues.includes(value) || rightValue !== null || !isOldWrong ? false : undefined;
}

/** Who stands behind an entry, in which kind of work, and what they claimed. */
function workIn(entry: Entry, record: CellRecord): { factor: Factor; kind: WorkKind; claim: Claim }[] {
  const { kind, value, before, personId } = entry;
  if (entry.isVerdict || kind === 'withdrawn') return [];
  if (kind === 'confirmed' && personId) {
    return [{ factor: record.personAs('repairer', personId), kind: 'repair', claim: [value, true] }];
  }
  if (kind === 'flagged') {
    return record.factorsOf(entry).map((factor) => ({ factor, kind: 'detect', claim: [value, false] }));
  }
  if (before === null || entry.repairVersion !== entry.version) return [];
  // Apart, so that a good report is not punished for a bad repair.
  return record.factorsOf(entry).flatMap((factor): ReturnType<typeof workIn> => {
    if (factor.role === 'validator') return [];
    const isDetection = factor.role === 'detector' || factor.role === 'rule';
    return [
      isDetection
        ? { factor, kind: 'detect', claim: [before, false] }
        : { factor, kind: 'repair', claim: [value, true] },
    ];
  });
}

/**
 * Each piece of work on a cell is judged once, by the newest later verdict that speaks of it and that is not its
 * own author's. Validators are scored apart, in `validator-records.ts`.
 */
export function creditsOf(record: CellRecord): CellCredit[] {
  const judges = record.entries.filter(({ version }) => record.verdicts.has(version)).reverse();
  const credits = new Map<string, CellCredit>();
  for (const entry of record.entries) {
    for (const { factor, kind, claim } of workIn(entry, record)) {
      const key = JSON.stringify([identify(factor), kind, claim]);
      for (const judge of judges) {
        if (credits.has(key) || judge.version <= entry.version) break;
        if (factor.key === PERSON_KEY + judge.personId) continue;
        const said = isRightBy(record.verdicts.get(judge.version) as Answers, claim[0]);
        if (said === undefined) continue;
        const isRight = said === claim[1];
        credits.set(key, {
          factor,
          kind,
          workVersion: entry.version,
          verdictVersion: judge.version,
          isRight,
        });
      }
    }
  }
  return [...credits.values()];
}
