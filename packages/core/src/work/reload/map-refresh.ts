import type { Run } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import { readRunTable } from '../../platform/runs/run-table';
import type { Services } from '../../platform/services/services';
import { asFiled } from '../../platform/table/head';
import { keyPlacesOf } from '../../tables/connections/origin';
import { asRequester } from '../../tables/connections/reach';
import { mapByName } from '../../tables/reload/map-by-name';
import type { ReloadRequest } from '../../tables/reload/reload-request';
import type { ImportInput } from '../../tables/uploads/publish-import';
import { getReloadOptions } from './get-reload-options';

/** The reload that a refresh comes to. Nobody is watching, so no column is placed by a guess: an unknown name is a new column. */
export async function mapRefresh(
  services: Services,
  run: Run,
  { refresh, upload }: ImportInput,
  header: readonly string[],
): Promise<ReloadRequest | undefined> {
  if (!refresh) return undefined;
  const { id: tableId, columns, load } = asFiled(await readRunTable(services, run));
  const known = await getReloadOptions(await asRequester(services, run), { tableId });
  const mapping = mapByName(header, known).map((target) => target ?? 'new');
  if (!mapping.some(Number.isInteger))
    throw new Refusal('invalid', 'None of the source’s columns has the name of a column of this table.');
  const lost = columns.filter(({ id }) => load.columnIds.includes(id) && !mapping.includes(id));
  if (mapping.includes('new') && lost.some(({ hiddenFrom }) => hiddenFrom.length > 0)) {
    throw new Refusal(
      'conflict',
      'The source lacks a hidden column and has a new one, which may hold the same values for all to see. Use a query that gives it its old name.',
    );
  }
  const key = keyPlacesOf(upload).map((place) => mapping[place]);
  const hasKey = key.length > 0 && key.every((id) => typeof id === 'number');
  return { ...refresh, mode: 'replace', mapping, keyColumnIds: hasKey ? key : undefined };
}
