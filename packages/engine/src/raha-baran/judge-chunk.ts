import {
  type Factor,
  type FindingLists,
  FindingsBuilder,
  joinFindings,
  type SentFindings,
  type Table,
} from '@emend/table';
import { correctedCell, knownErrorFlag, labelledWrongFlag } from '../findings/given-findings';
import { partTidyings } from '../findings/part-tidyings';
import { memoise } from '../memoise';
import { type FormatInput, formatOf } from '../types/column-format';
import { isTidying } from './baran/change-kind';
import { repairJudge } from './baran/confidence';
import type { Corrector } from './baran/corrector';
import { columnRecords } from './baran/records';
import { type RepairInput, trainRepairer } from './baran/repair';
import { flagExplainer } from './raha/explain';
import type { Features } from './raha/features';
import type { RuleRecord } from './raha/strong-rules';

export interface ChunkInput extends RepairInput, FormatInput {
  /** A stretch of `flagged`, and the detector's probability for each of its rows. */
  readonly rows: Uint32Array;
  readonly probabilities: Float32Array;
  /** Absent when the errors were given. */
  readonly features?: Features;
  readonly ruleRecord?: RuleRecord;
}

export interface ChunkFindings extends SentFindings {
  /** For each pattern, the broader one that it belongs to. */
  readonly broadPatterns: Map<string, string>;
}

const BARAN: Factor = { role: 'repairer', key: 'baran', name: 'Baran' };

/** Explains and repairs some of a column's flagged cells. Training is cheap enough for each chunk to do its own. */
export async function judgeChunk(table: Table, input: ChunkInput): Promise<ChunkFindings> {
  const { column, features, rows, probabilities } = input;
  const labelOf = new Map(input.labels.map((label) => [label.row, label]));
  const explain = features ? flagExplainer(table, { ...input, features }) : knownErrorFlag;
  const repair = trainRepairer(table, input);
  const cells = table.columns[column];
  const format = await formatOf(table, input);
  const judge = repairJudge(cells, columnRecords(cells, input.profiles[column].counts, input.labels, format));
  const factorsFor = memoise((ofFlag: readonly Factor[]) =>
    memoise(({ factor }: Corrector) =>
      factor && !ofFlag.some(({ key }) => key === factor.key)
        ? [...ofFlag, BARAN, factor]
        : [...ofFlag, BARAN],
    ),
  );
  const findings = new FindingsBuilder();
  const broadPatterns = new Map<string, string>();
  rows.forEach((row, index) => {
    const label = labelOf.get(row);
    const flag = label ? labelledWrongFlag(row) : explain(row, probabilities[index]);
    if (label?.correction !== undefined) {
      findings.flag(row, flag);
      findings.propose(row, correctedCell(row, label.correction));
      return;
    }
    const found = repair(row);
    const verdict = found && judge(row, found, flag.confidence);
    findings.flag(row, verdict ? { ...flag, confidence: verdict.flag } : flag);
    if (!found || !verdict) return;
    const { value, corrector, suggestion } = found.candidate;
    const { reason, pattern, broadPattern } = corrector.explain(row, suggestion);
    broadPatterns.set(pattern, broadPattern);
    findings.propose(row, {
      after: value,
      confidence: verdict.proposal,
      reason,
      pattern,
      isTidying: isTidying(verdict.kind),
      factors: factorsFor(flag.factors)(corrector),
      groupColumns: corrector.groupColumns,
    });
  });
  return { ...findings.build(), broadPatterns };
}

const MAX_NARROW_PATTERNS = 5;

/** Joins a column's chunks. Only the largest patterns keep their exact wording, so that there are few to review. */
export function joinChunks(chunks: readonly ChunkFindings[]): FindingLists {
  const { flags, proposals } = joinFindings(chunks);
  const broader = new Map(
    chunks.flatMap(({ broadPatterns }) => [...broadPatterns].filter(([narrow, broad]) => narrow !== broad)),
  );
  const sizes = new Map<string, number>();
  for (const {
    kind: { pattern },
    count,
  } of proposals.countKinds())
    if (broader.has(pattern)) sizes.set(pattern, (sizes.get(pattern) ?? 0) + count);
  const largest = [...sizes].sort((a, b) => b[1] - a[1]).slice(0, MAX_NARROW_PATTERNS);
  for (const [pattern, size] of largest)
    if (size > 1 || sizes.size <= MAX_NARROW_PATTERNS) broader.delete(pattern);
  const broadened = proposals.withKinds((kind) => ({
    ...kind,
    pattern: broader.get(kind.pattern) || kind.pattern,
  }));
  return { flags, proposals: partTidyings(broadened) };
}
