import { chooseToValidate, type FactorSet, type Strategy } from '@emend/policy';
import { groupBy, type Random, sampleIndexes, seededRandom } from '@emend/table';
import type { Pick } from '../generated/client';
import { countCells } from '../jobs/job-cells';
import type { Board } from '../routing/find-needs';
import type { LiveJob } from '../routing/live-jobs';
import type { Services } from '../services/services';
import { readParties } from '../trust/factors';
import { type Candidate, findCandidates, type JobColumn } from './candidates';
import { isDrawn } from './sampling';

type Chosen = { readonly place: JobColumn; readonly row: number };

/** Uniformly from all the job's cells, whatever is known of them, and in random order. */
function drawAudit(job: LiveJob, places: readonly JobColumn[], count: number, random: Random): Chosen[] {
  const ranks = new Map(
    sampleIndexes(countCells(job.cells), count, random).map((index, rank) => [index, rank]),
  );
  const drawn: Chosen[] = [];
  let index = 0;
  for (const place of places) {
    const mask = job.cells.get(place.column.id) ?? [];
    for (let row = 0; row < mask.length; row++) {
      const rank = mask[row] ? ranks.get(index++) : undefined;
      if (rank !== undefined) drawn[rank] = { place, row };
    }
  }
  return drawn;
}

const readEvidence = ({ db }: Services, datasetId: string) => db.$queryRaw<Omit<FactorSet, 'unjudged'>[]>`
  SELECT "factorIds" AS factors, count(*) FILTER (WHERE "isRight")::int AS right, count(*) FILTER (WHERE NOT "isRight")::int AS wrong
  FROM "Outcome" WHERE "columnId" IN (
    SELECT c.id FROM "Column" c JOIN "Table" t ON t.id = c."tableId" WHERE t."datasetId" = ${datasetId}::uuid)
  GROUP BY "factorIds"`;

async function chooseAmong(
  services: Services,
  { datasetId }: Board,
  job: LiveJob,
  all: Candidate[],
  count: number,
  random: Random,
) {
  const { strategy, factorId } = job.sampling as NonNullable<LiveJob['sampling']>;
  const partyOf = new Map(
    (await readParties(services.db, datasetId)).flatMap((party) =>
      party.factors.map(({ id }) => [id, party.id]),
    ),
  );
  const partiesIn = (factorIds: readonly number[]) =>
    [...new Set(factorIds.map((id) => partyOf.get(id) ?? id))].sort();
  const suspect = factorId === undefined ? undefined : partiesIn([factorId])[0];
  const relevant = all.filter(
    ({ factorIds }) => suspect === undefined || partiesIn(factorIds).includes(suspect),
  );
  const judgeable = relevant.filter(({ hasJudge }) => hasJudge);
  // Rather than end having asked nothing, the job waits on tasks that say why nobody can take them.
  const suited = judgeable.length === 0 && job.picks.size === 0 ? relevant : judgeable;
  if (strategy === 'second' || strategy === 'again') {
    return sampleIndexes(suited.length, count, random).map((index) => suited[index]);
  }
  // A repair's verdict answers both questions, so flags alone are asked about only when repairs run out.
  const candidates = suited.some(({ isRepair }) => isRepair)
    ? suited.filter(({ isRepair }) => isRepair)
    : suited;
  const pools = [
    ...groupBy(
      candidates,
      ({ factorIds, confidence }) => `${partiesIn(factorIds)}/${confidence.toFixed(2)}`,
    ).values(),
  ];
  const evidence = await readEvidence(services, datasetId);
  const chosen = chooseToValidate({
    strategy: strategy as Strategy,
    budget: count,
    suspect,
    random,
    pools: pools.map((cells) => ({
      factors: partiesIn(cells[0].factorIds),
      confidence: cells[0].confidence,
      cells: cells.length,
    })),
    evidence: evidence.map((set) => ({ ...set, factors: partiesIn(set.factors), unjudged: 0 })),
  });
  return chosen.map((pool) => pools[pool].splice(Math.floor(random() * pools[pool].length), 1)[0]);
}

/** Up to `count` more cells for a job to validate, within its budget of verdicts. */
export async function choosePicks(
  services: Services,
  board: Board,
  job: LiveJob,
  places: readonly JobColumn[],
  count: number,
): Promise<Pick[]> {
  const { sampling } = job;
  const pickedCount = [...job.picks.values()].reduce((sum, rows) => sum + rows.size, 0);
  if (!sampling || (isDrawn(sampling) && pickedCount > 0)) return [];
  const wanted = isDrawn(sampling) ? sampling.verdicts : Math.min(count, sampling.verdicts - pickedCount);
  if (wanted <= 0) return [];
  const random = seededRandom(pickedCount, job.id);
  const isRandom = sampling.strategy === 'audit';
  const chosen = isRandom
    ? drawAudit(job, places, wanted, random)
    : await chooseAmong(
        services,
        board,
        job,
        await findCandidates(services, board, { ...job, sampling }, places),
        wanted,
        random,
      );
  return chosen.map(({ place: { column, snapshot }, row }, index) => ({
    jobRunId: job.id,
    columnId: column.id,
    row,
    isRandom,
    version: snapshot.version,
    rank: pickedCount + index,
  }));
}
