import { type LabelledRow, sampleIndexes, seededRandom, type Table, textsOf } from '@emend/table';
import { cleanerOf } from '../clean';
import { type ColumnLabel, checkLabels, labelsByColumn, latestLabels } from '../labels/column-labels';
import { type Detection, givenErrors } from '../labels/given-errors';
import { type Memory, newMemory } from '../memory';
import type {
  CleanerOptions,
  ColumnJob,
  ColumnResult,
  Method,
  Plan,
  Planner,
  RowRequest,
  Watch,
} from '../method';
import { columnsAmong, type Neighbours } from '../profile/surroundings';
import { TableProfile } from '../profile/table-profile';
import { Stages } from '../threads/stages';
import { columnsInRound } from '../width';
import { type Correction, correctionsFor } from './baran/corrections';
import type { RepairInput } from './baran/repair';
import { sampleByErrors, shortlist } from './baran/sample';
import { joinChunks } from './judge-chunk';
import { type ClusteredColumn, treeOf } from './raha/clusters';
import { FAMILIES } from './raha/strategies/families';
import { lendRuleRecord, type RuleRecord, strongDeterminants } from './raha/strong-rules';

/** Each chunk of flagged cells first counts its whole column, so a longer column has larger ones. */
const chunkCells = ({ rowCount }: Table) => Math.max(10_000, Math.ceil(rowCount / 10));
const NO_LABELS = 'No cell in this column has been labelled right or wrong, so it was not checked.';

/** Both systems count on rows that their samplers chose, so review does not teach them. */
const askedFor = (labels: readonly LabelledRow[]) => labels.filter(({ isIncidental }) => !isIncidental);

/** What the asked labels, in all columns, teach one of them. */
interface Lesson {
  readonly neighbours: Neighbours;
  readonly labels: readonly ColumnLabel[];
  readonly clusterCount: number;
  readonly ruleRecord?: RuleRecord;
  readonly corrections: readonly Correction[];
}

interface Brief extends Lesson {
  /** By row, the proposals that people have turned down. */
  readonly rejected: ReadonlyMap<number, string>;
}

/** What is known of one column once its errors are: all that Baran needs, and what the flags are worded from. */
interface Detected extends Detection {
  readonly input: RepairInput;
  readonly features?: ClusteredColumn;
}

/** Raha, then Baran, as tasks on a scheduler. This class only hands out work: see docs/raha-baran.md. */
class RahaBaranPlanner implements Planner<Brief> {
  private readonly memory: Memory;
  private readonly profile: TableProfile;
  private readonly columns: number[];

  constructor(
    private readonly table: Table,
    private readonly options: CleanerOptions,
  ) {
    this.memory = options.memory ?? newMemory();
    this.profile = new TableProfile(table, options.scheduler, this.memory);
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
      knownErrors || chosen.length === count
        ? undefined
        : await stages.map(
            { name: 'Running strategies and clustering', until: 0.9, weigh: this.weigh },
            await this.profile.neighbours(stages, 0.1),
            (neighbours) => this.cluster(neighbours),
          );
    const input = { labelled: [...labelled, ...chosen], exclude, count: count - chosen.length, seed };
    const drawn = await stages.one({ name: 'Choosing rows', until: 1 }, async () =>
      columns ? scheduler.run('sampleByClusters', table, { ...input, columns: columns.map(treeOf) }) : [],
    );
    return [...chosen, ...drawn];
  }

  async studies(round: number): Promise<ColumnJob[]> {
    const { columns } = this;
    return round > 0
      ? []
      : columns.map((column) => ({ column, reads: columns, weight: 0, brief: undefined }));
  }

  async study({ column }: ColumnJob): Promise<void> {
    // Each by name, or the first would not be shared where the second is already known.
    await Promise.all([this.profile.dependenciesOf(column), this.ruleBreakers(column)]);
  }

  async plan(given: readonly LabelledRow[], watch?: Watch): Promise<Plan<Brief>> {
    const { scheduler, references = [] } = this.options;
    const stages = new Stages(scheduler.threads, watch);
    checkLabels(this.table, given);
    const latest = latestLabels(given);
    const jobs = (await this.lessons(stages, askedFor(given), 1)).map((lesson, column) => {
      const rejected = latest.flatMap(({ row, cells: { [column]: cell } }) =>
        cell.kind === 'rejected' ? [[row, cell.value] as const] : [],
      );
      const isQuiet = !this.options.knownErrors && !this.isSuspect(lesson);
      // Any column may hold a reference's subjects.
      const reads = isQuiet
        ? [column]
        : references.length > 0
          ? this.columns
          : columnsAmong(lesson.neighbours);
      const weight = isQuiet ? 0 : this.table.rowCount + this.weigh(lesson.neighbours);
      return { column, reads, weight, brief: { ...lesson, rejected: new Map(rejected) } };
    });
    return { jobs, gather: () => [] };
  }

  async cleanColumn({ column, brief }: ColumnJob<Brief>, watch?: Watch): Promise<ColumnResult> {
    const { table } = this;
    const { scheduler, knownErrors, columns } = this.options;
    const { labels, ruleRecord, rejected } = brief;
    const settings = columns?.[column];
    const stages = new Stages(scheduler.threads, watch);
    const format = await stages.one({ name: 'Finding types', until: 0.05 }, () =>
      scheduler.run('describeFormat', table, { column, labels, settings }),
    );
    const detected = await stages.one({ name: 'Detecting errors', until: 0.5 }, () =>
      this.detect(brief, false),
    );
    const size = chunkCells(table);
    const chunks = [];
    for (let start = 0; detected && start < detected.rows.length; start += size) {
      const { input, features } = detected;
      const rows = detected.rows.subarray(start, start + size);
      const probabilities = detected.probabilities.slice(start, start + size);
      chunks.push({ ...input, settings, features, ruleRecord, rows, probabilities });
    }
    const { flags, proposals } = joinChunks(
      await stages.map(
        { name: 'Finding repairs', until: 1, weigh: ({ rows }) => rows.length },
        chunks,
        (chunk) => scheduler.run('judgeChunk', table, chunk),
      ),
    );
    return {
      findings: {
        flags,
        proposals: proposals.where((place) => {
          const value = rejected.get(proposals.rows[place]);
          return value === undefined || value !== proposals.afterAt(place);
        }),
        ...(format && { format }),
        ...(!knownErrors && labels.length === 0 && { note: NO_LABELS }),
      },
    };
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
    const lessons = await this.lessons(stages, labels, 0.12);
    const stakes = lessons.map(
      (lesson, column) =>
        knownErrors?.[column]?.length ??
        Number(this.isSuspect(lesson)) + lesson.labels.filter(({ wrong }) => wrong).length,
    );
    const inRound = new Set(columnsInRound(stakes, random));
    const detected = await stages.map(
      { name: 'Detecting errors', until: 0.7, weigh: ({ neighbours }) => this.weigh(neighbours) },
      lessons,
      async (lesson) => (inRound.has(lesson.neighbours.column) ? this.detect(lesson, true) : undefined),
    );
    const flagged = detected.map((each) => each?.rows ?? new Uint32Array());
    const shortlisted = shortlist(flagged, taken, random);
    const weigh = (column: number) => shortlisted[column].length;
    const backlogs = await stages.map(
      { name: 'Trying repairs', until: 0.95, weigh },
      this.columns,
      async (column) => {
        const [input, rows] = [detected[column]?.input, shortlisted[column]];
        return {
          rows,
          confidences:
            input && rows.length > 0
              ? await scheduler.run('repairConfidences', table, { ...input, rows })
              : [],
          flaggedCount: flagged[column].length,
          lessonCount: lessons[column].labels.filter(({ wrong }) => wrong).length,
        };
      },
    );
    const chosen = sampleByErrors(table, backlogs, count, random);
    if (!knownErrors) return chosen;
    // With every error known, a further label can only test a repair.
    const others = [...shortlisted.flat(), ...sampleIndexes(table.rowCount, count + taken.size, random)];
    return [...new Set([...chosen, ...others])].filter((row) => !taken.has(row)).slice(0, count);
  }

  private readonly weigh = ({ column }: Neighbours) => textsOf(this.table.columns[column]).length;

  private cluster(neighbours: Neighbours): Promise<ClusteredColumn> {
    const { table } = this;
    const { scheduler, references = [] } = this.options;
    const { column } = neighbours;
    return this.memory.keep(`clusters/${column}`, async () => {
      const surroundings = await this.profile.surroundings(neighbours);
      const marks = await Promise.all(
        FAMILIES.map((family) =>
          scheduler.run('runStrategies', table, { ...surroundings, references, family }),
        ),
      );
      const { counts } = surroundings.profiles[column];
      return scheduler.run('clusterColumn', table, { column, counts, marks: marks.flat() });
    });
  }

  private ruleBreakers(column: number): Promise<Uint32Array | undefined> {
    const { scheduler, references = [] } = this.options;
    return this.memory.share(`breakers/${column}`, async () => {
      const determinants = strongDeterminants(await this.profile.dependenciesOf(column));
      const surroundings = await this.profile.surroundings({ column, determinants, dependents: [] });
      return scheduler.run('findRuleBreakers', this.table, { ...surroundings, references });
    });
  }

  private async lessons(stages: Stages, asked: readonly LabelledRow[], until: number): Promise<Lesson[]> {
    const { table } = this;
    const { scheduler, budget, knownErrors } = this.options;
    const neighbours = await this.profile.neighbours(stages, 0.8 * until);
    const labels = labelsByColumn(table, asked);
    const breakers = await stages.map(
      { name: 'Checking dependencies', until: 0.95 * until },
      knownErrors ? [] : this.columns,
      (column) => this.ruleBreakers(column),
    );
    const records = lendRuleRecord(breakers, labels);
    const corrections = await stages.one({ name: 'Learning from corrections', until }, () =>
      scheduler.run('learnCorrections', table, { labels }),
    );
    const clusterCount = Math.max(budget, new Set(asked.map(({ row }) => row)).size) + 1;
    return this.columns.map((column) => ({
      neighbours: neighbours[column],
      labels: labels[column],
      clusterCount,
      ruleRecord: records[column],
      corrections: correctionsFor(column, corrections),
    }));
  }

  private isSuspect({ ruleRecord, labels }: Lesson): boolean {
    return !!ruleRecord || labels.some(({ wrong }) => wrong);
  }

  /** Undefined where nothing suggests an error, in which case it reads no cell. */
  private async detect(lesson: Lesson, isDraft: boolean): Promise<Detected | undefined> {
    const { table } = this;
    const { scheduler, seed, knownErrors, references = [], fallibleLabels = false } = this.options;
    const { neighbours, labels, clusterCount, ruleRecord, corrections } = lesson;
    const { column } = neighbours;
    if (!knownErrors && !this.isSuspect(lesson)) return undefined;
    const features = knownErrors ? undefined : await this.cluster(neighbours);
    const settings = { column, labels, clusterCount, ruleRecord, fallibleLabels, isDraft, seed };
    const detection = features
      ? await scheduler.run('detectErrors', table, { ...settings, clustered: features })
      : givenErrors(table, knownErrors?.[column] ?? [], labels);
    const surroundings = await this.profile.surroundings(neighbours);
    const input = { ...surroundings, flagged: detection.rows, labels, corrections, references, seed };
    return { ...detection, features, input };
  }
}

export const rahaBaran: Method = {
  rowsToLabel: ({ budget, knownErrors }) => (knownErrors ? budget : 2 * budget),
  open: (table, options) => cleanerOf(new RahaBaranPlanner(table, options), options.scheduler),
};
