import { chooseToValidate } from '@emend/policy';
import { groupBy, type Random, sampleIndexes } from '@emend/table';
import { readSources } from '../../cleaning/factors/sources';
import { Prisma } from '../../generated/client';
import type { Services } from '../../platform/services/services';
import type { DatasetState } from '../routing/find-needs';
import type { LiveJob } from '../routing/live-jobs';
import { type Candidate, findCandidates, type JobColumn } from './candidates';
import { evidenceOf, readOutcomes, readSuspect, suspectFinder } from './evidence';
import type { Sampling } from './sampling';

const inDataset = (datasetId: string) => Prisma.sql`"columnId" IN (
  SELECT c.id FROM "Column" c JOIN "Table" t ON t.id = c."tableId" WHERE t."datasetId" = ${datasetId}::uuid)`;

/** Groups of cells whose verdicts would tell the same. */
function poolsOf(cells: readonly Candidate[], suspectsIn: (cell: Candidate) => number[]): Candidate[][] {
  // A repair's verdict answers both questions, so flags alone are asked about only when repairs run out.
  const repairs = cells.filter(({ isRepair }) => isRepair);
  const keyOf = (cell: Candidate) => `${suspectsIn(cell)}/${cell.confidence.toFixed(2)}`;
  return [...groupBy(repairs.length > 0 ? repairs : cells, keyOf).values()];
}

/** Someone who both finds and repairs is investigated for whichever they do more. */
const commonest = (suspects: readonly number[]): number | undefined =>
  [...groupBy(suspects, (suspect) => suspect).values()].sort((a, b) => b.length - a.length)[0]?.[0];

/** Up to `count` of the job's cells that have work to judge, at random or by what their verdicts would tell. */
export async function chooseCandidates(
  services: Services,
  dataset: DatasetState,
  job: LiveJob & { sampling: Sampling },
  places: readonly JobColumn[],
  count: number,
  random: Random,
): Promise<Candidate[]> {
  const { db } = services;
  const { strategy, factorId } = job.sampling;
  const all = await findCandidates(services, dataset, job, places);
  const outcomes = await readOutcomes(db, inDataset(dataset.datasetId));
  const sources = await readSources(db, dataset.datasetId);
  const find = suspectFinder(sources);
  const suspectsIn = ({ factorIds }: Candidate) => [
    ...find(factorIds, 'detect'),
    ...find(factorIds, 'repair'),
  ];
  const source = sources.find(({ factors }) => factors.some(({ id }) => id === factorId));
  const relevant = all.filter(
    ({ factorIds }) => factorId === undefined || source?.factors.some(({ id }) => factorIds.includes(id)),
  );
  const judgeable = relevant.filter(({ hasJudge }) => hasJudge);
  // Rather than end having asked nothing, the job waits on tasks that say why nobody can take them.
  const suited = judgeable.length === 0 && job.picks.size === 0 ? relevant : judgeable;
  if (strategy === 'second' || strategy === 'again') {
    return sampleIndexes(suited.length, count, random).map((index) => suited[index]);
  }
  const pools = poolsOf(suited, suspectsIn);
  const chosen = chooseToValidate({
    strategy,
    budget: count,
    suspect:
      source && commonest(suited.flatMap(suspectsIn).filter((one) => readSuspect(one).id === source.id)),
    random,
    pools: pools.map((cells) => ({
      factors: suspectsIn(cells[0]),
      confidence: cells[0].confidence,
      cells: cells.length,
    })),
    evidence: evidenceOf(outcomes, sources),
  });
  return chosen.map((pool) => pools[pool].splice(Math.floor(random() * pools[pool].length), 1)[0]);
}
