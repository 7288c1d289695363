import {
  type ColumnFindings,
  type LabelledRow,
  sampleIndexes,
  seededRandom,
  type Table,
  textsOf,
} from '@emend/table';
import { type ColumnLabel, checkLabels, labelsByColumn } from '../labels/column-labels';
import { type Detection, givenErrors } from '../labels/given-errors';
import type { Cleaner, CleanerOptions, Method, RowRequest, Watch } from '../method';
import { keptProfile } from '../profile/table-profile';
import { KeptByColumn, Stages } from '../threads/stages';
import { correctionsFor } from './baran/corrections';
import type { RepairInput } from './baran/repair';
import { sampleByErrors, shortlist } from './baran/sample';
import { joinChunks } from './judge-chunk';
import type { ClusteredColumn } from './raha/clusters';
import { FAMILIES } from './raha/strategies/families';
import { lendRuleRecord, type RuleRecord } from './raha/strong-rules';

/** Each chunk of flagged cells first counts its whole column, so a longer column has larger ones. */
const chunkCells = ({ rowCount }: Table) => Math.max(10_000, Math.ceil(rowCount / 10));
const NO_LABELS = 'No cell in this column has been labelled right or wrong, so it was not checked.';

/** Both systems count on rows that their samplers chose, so review does not teach them. */
const askedFor = (labels: readonly LabelledRow[]) => labels.filter(({ isIncidental }) => !isIncidental);

/** What is known of one column once its errors are: all that Baran needs, and what the flags are worded from. */
interface Detected extends Detection {
  readonly input: RepairInput;
  readonly features?: ClusteredColumn;
  readonly ruleRecord?: RuleRecord;
}

/** Raha, then Baran, as tasks on a scheduler. This class only hands out work: see docs/raha-baran.md. */
class RahaBaranCleaner implements Cleaner {
  private readonly profile: ReturnType<typeof keptProfile>;
  private readonly clusters: KeptByColumn<ClusteredColumn>;
  private readonly ruleBreakers: KeptByColumn<Uint32Array | undefined>;
  private readonly columns: number[];

  constructor(
    private readonly table: Table,
    private readonly options: CleanerOptions,
  ) {
    this.profile = keptProfile(table, options.scheduler);
    this.clusters = new KeptByColumn(table.columns.length);
    this.ruleBreakers = new KeptByColumn(table.columns.length);
    this.columns = table.columns.map((_, column) => column);
  }

  async nextRows(
    given: readonly LabelledRow[],
    { count, exclude = [] }: RowRequest,
    watch?: Watch,
  ): Promise<number[]> {
    const { table, options } = this;
    const { scheduler, seed, budget, knownErrors } = options;
    const stages = new Stages(scheduler.threads, watch);
    checkLabels(table, given);
    const labels = askedFor(given);
    const labelled = [...new Set(labels.map(({ row }) => row))];
    const isBaransTurn = knownErrors || labelled.length >= budget;
    const chosen = isBaransTurn
      ? await this.rowsForBaran(stages, labels, count, new Set([...labelled, ...exclude]))
      : [];
    // When Baran has nothing left to ask, Raha may still find errors of a new kind.
    const columns =
      knownErrors || chosen.length === count ? undefined : await this.cluster(stages, this.columns);
    const input = { labelled: [...labelled, ...chosen], exclude, count: count - chosen.length, seed };
    const drawn = await stages.one({ name: 'Choosing rows', until: 1 }, async () =>
      columns ? scheduler.run('sampleByClusters', table, { ...input, columns }) : [],
    );
    return [...chosen, ...drawn];
  }

  async clean(given: readonly LabelledRow[], watch?: Watch, only?: number): Promise<ColumnFindings[]> {
    const { scheduler, knownErrors, columns: settings } = this.options;
    const stages = new Stages(scheduler.threads, watch);
    checkLabels(this.table, given);
    const labels = askedFor(given);
    const detected = await this.detect(stages, labels, { isDraft: false, only });
    const formats = await stages.map({ name: 'Finding types', until: 0.75 }, detected, async ({ input }) => {
      const { column, labels } = input;
      return (only ?? column) === column
        ? scheduler.run('describeFormat', this.table, { column, labels, settings: settings?.[column] })
        : undefined;
    });
    const size = chunkCells(this.table);
    const chunks = detected.flatMap(({ input, features, ruleRecord, rows, probabilities }) =>
      Array.from({ length: Math.ceil(rows.length / size) }, (_, index) => {
        const [start, end] = [index * size, (index + 1) * size];
        return {
          ...input,
          settings: settings?.[input.column],
          features,
          ruleRecord,
          rows: rows.subarray(start, end),
          probabilities: probabilities.slice(start, end),
        };
      }),
    );
    const judged = await stages.map(
      { name: 'Finding repairs', until: 1, weigh: ({ rows }) => rows.length },
      chunks,
      (chunk) => scheduler.run('judgeChunk', this.table, chunk),
    );
    const labelOf = new Map(given.map(({ row, cells }) => [row, cells]));
    return this.columns.map((column) => {
      const { flags, proposals } = joinChunks(judged.filter((_, index) => chunks[index].column === column));
      const isRejected = (place: number) => {
        const cell = labelOf.get(proposals.rows[place])?.[column];
        return cell?.kind === 'rejected' && cell.value === proposals.afterAt(place);
      };
      return {
        flags,
        proposals: proposals.where((place) => !isRejected(place)),
        ...(formats[column] && { format: formats[column] }),
        ...(!knownErrors && detected[column].input.labels.length === 0 && { note: NO_LABELS }),
      };
    });
  }

  private async rowsForBaran(
    stages: Stages,
    labels: readonly LabelledRow[],
    count: number,
    taken: ReadonlySet<number>,
  ): Promise<number[]> {
    const { table } = this;
    const { scheduler, seed, knownErrors } = this.options;
    const random = seededRandom(seed, 'baran', labels.length);
    const detected = await this.detect(stages, labels, { isDraft: true });
    const flagged = detected.map(({ rows }) => rows);
    const shortlisted = shortlist(flagged, taken, random);
    const weigh = (column: number) => shortlisted[column].length;
    const backlogs = await stages.map(
      { name: 'Trying repairs', until: 0.95, weigh },
      this.columns,
      async (column) => {
        const [{ input }, rows] = [detected[column], shortlisted[column]];
        return {
          rows,
          confidences:
            rows.length === 0 ? [] : await scheduler.run('repairConfidences', table, { ...input, rows }),
          flaggedCount: flagged[column].length,
          lessonCount: input.labels.filter(({ wrong }) => wrong).length,
        };
      },
    );
    const chosen = sampleByErrors(table, backlogs, count, random);
    if (!knownErrors) return chosen;
    // With every error known, a further label can only test a repair.
    const others = [...shortlisted.flat(), ...sampleIndexes(table.rowCount, count + taken.size, random)];
    return [...new Set([...chosen, ...others])].filter((row) => !taken.has(row)).slice(0, count);
  }

  private async cluster(stages: Stages, columns: readonly number[]): Promise<ClusteredColumn[]> {
    const { table } = this;
    const { scheduler, references = [] } = this.options;
    const surroundings = await this.profile(stages, 0.1);
    const weigh = (column: number) => textsOf(table.columns[column]).length;
    const build = async (column: number) => {
      const marks = await Promise.all(
        FAMILIES.map((family) =>
          scheduler.run('runStrategies', table, { ...surroundings[column], references, family }),
        ),
      );
      return scheduler.run('clusterColumn', table, {
        column,
        counts: surroundings[column].profiles[column].counts,
        marks: marks.flat(),
      });
    };
    return stages.map({ name: 'Running strategies and clustering', until: 0.6, weigh }, columns, (column) =>
      this.clusters.one(column, build),
    );
  }

  private async ruleRecords(stages: Stages, labels: readonly ColumnLabel[][]) {
    const { scheduler, references = [] } = this.options;
    const surroundings = await this.profile(stages, 0.1);
    const breakers = await this.ruleBreakers.all(
      stages,
      { name: 'Checking dependencies', until: 0.12 },
      (column) => scheduler.run('findRuleBreakers', this.table, { ...surroundings[column], references }),
    );
    return lendRuleRecord(breakers, labels);
  }

  private async detect(
    stages: Stages,
    labelledRows: readonly LabelledRow[],
    { isDraft, only }: { isDraft: boolean; only?: number },
  ): Promise<Detected[]> {
    const { table } = this;
    const { scheduler, seed, budget, knownErrors, references = [], fallibleLabels = false } = this.options;
    const surroundings = await this.profile(stages, 0.1);
    const labels = labelsByColumn(table, labelledRows);
    const clusterCount = Math.max(budget, new Set(labelledRows.map(({ row }) => row)).size) + 1;
    const records = knownErrors ? [] : await this.ruleRecords(stages, labels);
    const isWanted = (column: number) => (only ?? column) === column;
    const suspect = this.columns.filter(
      (column) =>
        !knownErrors && isWanted(column) && (records[column] || labels[column].some(({ wrong }) => wrong)),
    );
    const clusters = new Map(
      (await this.cluster(stages, suspect)).map((each, index) => [suspect[index], each]),
    );
    const weigh = (column: number) => clusters.get(column)?.weights.length ?? 0;
    const detections = await stages.map(
      { name: 'Detecting errors', until: 0.7, weigh },
      this.columns,
      async (column) => {
        if (!isWanted(column)) return givenErrors(table, [], []);
        const clustered = clusters.get(column);
        return clustered
          ? scheduler.run('detectErrors', table, {
              column,
              clustered,
              labels: labels[column],
              clusterCount,
              ruleRecord: records[column],
              fallibleLabels,
              isDraft,
              seed,
            })
          : givenErrors(table, knownErrors?.[column] ?? [], labels[column]);
      },
    );
    const corrections = await stages.one({ name: 'Learning from corrections', until: 0.72 }, () =>
      scheduler.run('learnCorrections', table, { labels }),
    );
    return detections.map((detection, column) => ({
      ...detection,
      features: clusters.get(column),
      ruleRecord: records[column],
      input: {
        ...surroundings[column],
        flagged: detection.rows,
        labels: labels[column],
        corrections: correctionsFor(column, corrections),
        references,
        seed,
      },
    }));
  }
}

export const rahaBaran: Method = {
  cleansByColumn: true,
  rowsToLabel: ({ budget, knownErrors }) => (knownErrors ? budget : 2 * budget),
  open: (table, options) => new RahaBaranCleaner(table, options),
};
