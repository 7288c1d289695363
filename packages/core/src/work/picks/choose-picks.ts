import { type Random, sampleIndexes, seededRandom } from '@emend/table';
import type { Pick } from '../../generated/client';
import type { Services } from '../../platform/services/services';
import { countCells } from '../jobs/job-cells';
import type { DatasetState } from '../routing/find-needs';
import type { LiveJob } from '../routing/live-jobs';
import type { JobColumn } from './candidates';
import { chooseCandidates } from './choose-candidates';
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

/** Up to `count` more cells for a job to validate, within its budget of verdicts. */
export async function choosePicks(
  services: Services,
  dataset: DatasetState,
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
    : await chooseCandidates(services, dataset, { ...job, sampling }, places, wanted, random);
  return chosen.map(({ place: { column, snapshot }, row }, index) => ({
    jobRunId: job.id,
    columnId: column.id,
    row,
    isRandom,
    earlierVersions: [],
    version: snapshot.version,
    rank: pickedCount + index,
  }));
}
