import { createSerializer, parseAsString, useQueryStates } from 'nuqs';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { type Figure, figureParams } from '@/features/trust/dashboards/cells/figure-params';

/** `from` and `to` are the first and last days of the period, where the reader is. */
const scopeParams = { job: parseAsString, from: parseAsString, to: parseAsString };
const withParams = createSerializer({ ...scopeParams, ...figureParams });

export const useScopeParams = () => useQueryStates(scopeParams);

/** What is not a day is passed on as it is, for the server to refuse. */
function midnight(day: string | null, daysLater = 0): string | undefined {
  if (!day) return undefined;
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + daysLater);
  return date.toJSON() ?? day;
}

/** The dataset, job and period in the address, as the use-cases take them, and links that keep them. */
export function useScope() {
  const { id: datasetId, href } = useDataset();
  const [params] = useScopeParams();
  const hrefTo = (path: string, figure?: Figure) =>
    withParams(`${href}/dashboard${path}`, { ...params, ...figure });
  return {
    scope: {
      datasetId,
      jobId: params.job ?? undefined,
      from: midnight(params.from),
      to: midnight(params.to, 1),
    },
    hrefTo,
    cellsHref: (figure: Figure) => hrefTo('/cells', figure),
  };
}
