import { groupBy } from '@emend/table';
import { PERSON_KEY, type StoredFactor } from '../../ledger/factor-sets';
import type { Entry } from '../../ledger/replay';
import { type Answers, type CellRecord, isRightBy } from './credits';

export interface CellOutcome {
  readonly workVersion: number;
  readonly verdictVersion: number;
  readonly factorIds: number[];
  readonly isRepair: boolean;
  readonly isRight: boolean;
}

/** `work` all speaks of one value. The newest later verdict on that value decides, unless it is by one of its makers. */
function judge(record: CellRecord<StoredFactor>, work: readonly Entry[], isRepair: boolean): CellOutcome[] {
  const { entries, verdicts, factorsOf } = record;
  const [{ version, value }] = work;
  const makers = work.flatMap(factorsOf).filter(({ role }) => role === (isRepair ? 'repairer' : 'detector'));
  const said = (entry: Entry) =>
    verdicts.has(entry.version) ? isRightBy(verdicts.get(entry.version) as Answers, value) : undefined;
  const verdict = entries.findLast(
    (entry) =>
      entry.version > version &&
      said(entry) !== undefined &&
      makers.every(({ key }) => key !== PERSON_KEY + entry.personId),
  );
  if (!verdict) return [];
  const earlier = (entry: Entry) => entry.version < verdict.version;
  const rules = entries
    .filter((entry) => earlier(entry) && entry.kind === 'flagged')
    .flatMap(factorsOf)
    .filter(({ role }) => role === 'rule');
  const factors = [...work.filter(earlier).flatMap(factorsOf), ...(isRepair ? rules : [])];
  const factorIds = [...new Set(factors.map(({ id }) => id))].sort((a, b) => a - b);
  return [
    {
      workVersion: version,
      verdictVersion: verdict.version,
      factorIds,
      isRepair,
      isRight: said(verdict) === isRepair,
    },
  ];
}

/** Each repair of a cell that a verdict speaks of, with its factors. Flags count by themselves if nothing answered them. */
export function outcomesOf(record: CellRecord<StoredFactor>): CellOutcome[] {
  const verdictVersions = [...record.verdicts.keys()].filter((version) =>
    record.entries.some((entry) => entry.version === version),
  );
  // What came after the last verdict is not judged, and must not change what was.
  const entries = record.entries.filter(({ version }) => version <= Math.max(...verdictVersions));
  const repairs = entries.filter(({ version, repairVersion }) => repairVersion === version);
  const flags = entries.filter(
    ({ kind, value }) =>
      kind === 'flagged' && repairs.every((repair) => repair.before !== value && repair.value !== value),
  );
  const byValue = (work: Entry[]) => [...groupBy(work, ({ value }) => value).values()];
  return [
    ...byValue(repairs).flatMap((work) => judge(record, work, true)),
    ...byValue(flags).flatMap((work) => judge(record, work, false)),
  ];
}
