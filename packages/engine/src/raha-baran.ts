import { type ColumnFindings, type LabelledRow, sampleIndexes, seededRandom, type Table } from '@emend/table';
import type { RepairInput } from './baran/repair';
import { sampleByErrors, shortlist } from './baran/sample';
import { type ColumnLabel, checkLabels, labelsByColumn } from './column-labels';
import { joinChunks } from './judge-chunk';
import type { Cleaner, CleanerOptions, Method, RowRequest, Watch } from './method';
import { keptProfile } from './profile/table-profile';
import type { ClusteredColumn } from './raha/clusters';
import type { Detection } from './raha/detect';
import { FAMILIES } from './raha/strategies/families';
import { sharedCopy } from './threads/shared-memory';
import { KeptByColumn, Stages } from './threads/stages';

/** Fixed, whatever the number of threads. */
const CHUNK_CELLS = 10_000;
const NO_LABELS = 'No cell in this column has been labelled right or wrong, so it was not checked.';

/** What is known of one column once its errors are: all that Baran needs, and what the flags are worded from. */
interface Detected extends Detection {
  readonly input: RepairInput;
  readonly features?: ClusteredColumn;
}

function givenErrors(known: readonly number[], labels: readonly ColumnLabel[]): Detection {
  const rows = new Set(known);
  for (const { row, wrong } of labels) {
    if (wrong) rows.add(row);
    else rows.delete(row);
  }
  return { rows: sharedCopy([...rows]).sort(), probabilities: new Float32Array(rows.size).fill(1) };
}

/** Raha, then Baran, as tasks on a scheduler. This class only hands out work: see docs/raha-baran.md. */
class RahaBaranCleaner implements Cleaner {
  private readonly profile: ReturnType<typeof keptProfile>;
  private readonly clusters: KeptByColumn<ClusteredColumn>;
  private readonly columns: number[];

  constructor(
    private readonly table: Table,
    private readonly options: CleanerOptions,
  ) {
    this.profile = keptProfile(table, options.scheduler);
    this.clusters = new KeptByColumn(table.columns.length);
    this.columns = table.columns.map((_, column) => column);
  }

  async nextRows(
    labels: readonly LabelledRow[],
    { count, exclude = [] }: RowRequest,
    watch?: Watch,
  ): Promise<number[]> {
    const { table, options } = this;
    const { scheduler, seed, budget, knownErrors } = options;
    const stages = new Stages(scheduler.threads, watch);
    checkLabels(table, labels);
    const labelled = [...new Set(labels.map(({ row }) => row))];
    const taken = new Set([...labelled, ...exclude]);
    const random = seededRandom(seed, 'baran', labelled.length);

    let chosen: number[] = [];
    if (knownErrors || labelled.length >= budget) {
      const detected = await this.detect(stages, labels, { isDraft: true });
      const rows = shortlist(
        detected.map((each) => each.rows),
        taken,
        random,
      );
      const weigh = (column: number) => rows[column].length;
      const backlogs = await stages.map(
        { name: 'Trying repairs', until: 0.95, weigh },
        this.columns,
        async (column) => ({
          rows: rows[column],
          flaggedCount: detected[column].rows.length,
          lessonCount: detected[column].input.labels.filter(({ wrong }) => wrong).length,
          confidences:
            weigh(column) === 0
              ? []
              : await scheduler.run('repairConfidences', table, {
                  ...detected[column].input,
                  rows: rows[column],
                }),
        }),
      );
      chosen = sampleByErrors(table, backlogs, count, random);
      // With every error known, a further label can only test a repair.
      if (knownErrors) {
        const others = [...rows.flat(), ...sampleIndexes(table.rowCount, count + taken.size, random)];
        chosen = [...new Set([...chosen, ...others])].filter((row) => !taken.has(row)).slice(0, count);
      }
    }
    // When Baran has nothing left to ask, Raha may still find errors of a new kind.
    const columns = knownErrors || chosen.length === count ? undefined : await this.cluster(stages);
    const input = { labelled: [...labelled, ...chosen], exclude, count: count - chosen.length, seed };
    const drawn = await stages.one({ name: 'Choosing rows', until: 1 }, async () =>
      columns ? scheduler.run('sampleByClusters', table, { ...input, columns }) : [],
    );
    return [...chosen, ...drawn];
  }

  async clean(labels: readonly LabelledRow[], watch?: Watch): Promise<ColumnFindings[]> {
    const { scheduler, knownErrors } = this.options;
    const stages = new Stages(scheduler.threads, watch);
    checkLabels(this.table, labels);
    const detected = await this.detect(stages, labels, { isDraft: false });
    const chunks = detected.flatMap(({ input, features, rows, probabilities }) =>
      Array.from({ length: Math.ceil(rows.length / CHUNK_CELLS) }, (_, index) => {
        const [start, end] = [index * CHUNK_CELLS, (index + 1) * CHUNK_CELLS];
        return {
          ...input,
          features,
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
    return this.columns.map((column) => ({
      ...joinChunks(judged.filter((_, index) => chunks[index].column === column)),
      ...(!knownErrors && detected[column].input.labels.length === 0 && { note: NO_LABELS }),
    }));
  }

  private async cluster(stages: Stages): Promise<ClusteredColumn[]> {
    const { table } = this;
    const { scheduler, references = [] } = this.options;
    const profile = await this.profile(stages, 0.1);
    const weigh = (column: number) => table.columns[column].values.length;
    return this.clusters.all(
      stages,
      { name: 'Running strategies and clustering', until: 0.6, weigh },
      async (column) => {
        const marks = await Promise.all(
          FAMILIES.map((family) =>
            scheduler.run('runStrategies', table, { ...profile, column, references, family }),
          ),
        );
        return scheduler.run('clusterColumn', table, {
          column,
          counts: profile.profiles[column].counts,
          marks: marks.flat(),
        });
      },
    );
  }

  private async detect(
    stages: Stages,
    labelledRows: readonly LabelledRow[],
    { isDraft }: { isDraft: boolean },
  ): Promise<Detected[]> {
    const { table } = this;
    const { scheduler, seed, budget, knownErrors, references = [], fallibleLabels = false } = this.options;
    const profile = await this.profile(stages, 0.1);
    const clustered = knownErrors ? undefined : await this.cluster(stages);
    const labels = labelsByColumn(table, labelledRows);
    const clusterCount = Math.max(budget, new Set(labelledRows.map(({ row }) => row)).size) + 1;
    const weigh = (column: number) => clustered?.[column].weights.length ?? 0;
    const detections = await stages.map(
      { name: 'Detecting errors', until: 0.7, weigh },
      this.columns,
      async (column) =>
        clustered && labels[column].some(({ wrong }) => wrong)
          ? scheduler.run('detectErrors', table, {
              column,
              clustered: clustered[column],
              labels: labels[column],
              clusterCount,
              fallibleLabels,
              isDraft,
              seed,
            })
          : givenErrors(knownErrors?.[column] ?? [], labels[column]),
    );
    const corrections = await stages.one({ name: 'Learning from corrections', until: 0.72 }, () =>
      scheduler.run('learnCorrections', table, { labels }),
    );
    return detections.map((detection, column) => ({
      ...detection,
      features: clustered?.[column],
      input: {
        ...profile,
        column,
        flagged: detection.rows,
        labels: labels[column],
        corrections,
        references,
        seed,
      },
    }));
  }
}

export const rahaBaran: Method = {
  rowsToLabel: ({ budget, knownErrors }) => (knownErrors ? budget : 2 * budget),
  open: (table, options) => new RahaBaranCleaner(table, options),
};
