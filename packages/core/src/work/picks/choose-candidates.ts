import { chooseToValidate } from '@emend/policy';
import { groupBy, type Random, sampleIndexes } from '@emend/table';
import { Prisma } from '../../generated/client';
import type { Services } from '../../platform/services/services';
import { readParties } from '../../trust/factors';
import { evidenceOf, type PartiesIn, partyFinder, readTallies } from '../../trust/scores/evidence';
import type { DatasetState } from '../routing/find-needs';
import type { LiveJob } from '../routing/live-jobs';
import { type Candidate, findCandidates, type JobColumn } from './candidates';
import type { Sampling } from './sampling';

const inDataset = (datasetId: string) => Prisma.sql`"columnId" IN (
  SELECT c.id FROM "Column" c JOIN "Table" t ON t.id = c."tableId" WHERE t."datasetId" = ${datasetId}::uuid)`;

/** Groups of cells whose verdicts would tell the same. */
function poolsOf(cells: readonly Candidate[], partiesIn: PartiesIn): Candidate[][] {
  // A repair's verdict answers both questions, so flags alone are asked about only when repairs run out.
  const repairs = cells.filter(({ isRepair }) => isRepair);
  const keyOf = ({ factorIds, confidence }: Candidate) => `${partiesIn(factorIds)}/${confidence.toFixed(2)}`;
  return [...groupBy(repairs.length > 0 ? repairs : cells, keyOf).values()];
}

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
  const partiesIn = partyFinder(await readParties(db, dataset.datasetId));
  const suspect = factorId === undefined ? undefined : (partiesIn([factorId])[0] ?? factorId);
  const relevant = all.filter(
    ({ factorIds }) => suspect === undefined || partiesIn(factorIds).includes(suspect),
  );
  const judgeable = relevant.filter(({ hasJudge }) => hasJudge);
  // Rather than end having asked nothing, the job waits on tasks that say why nobody can take them.
  const suited = judgeable.length === 0 && job.picks.size === 0 ? relevant : judgeable;
  if (strategy === 'second' || strategy === 'again') {
    return sampleIndexes(suited.length, count, random).map((index) => suited[index]);
  }
  const pools = poolsOf(suited, partiesIn);
  const chosen = chooseToValidate({
    strategy,
    budget: count,
    suspect,
    random,
    pools: pools.map((cells) => ({
      factors: partiesIn(cells[0].factorIds),
      confidence: cells[0].confidence,
      cells: cells.length,
    })),
    evidence: evidenceOf(await readTallies(db, inDataset(dataset.datasetId)), partiesIn),
  });
  return chosen.map((pool) => pools[pool].splice(Math.floor(random() * pools[pool].length), 1)[0]);
}
