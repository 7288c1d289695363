import type { TypeName } from '@emend/values';
import type { Services } from '../../platform/services/services';
import type { ColumnHead, TableHead } from '../../platform/table/head';
import { readFormat, readInferred } from '../../tables/formats/read-format';
import { readColumnView } from '../findings/column-view';
import { latestCleanRunId } from '../findings/read-findings';

/** A type's format in the first of these styles that will do: the chosen one, the one that labels led to, the commonest. */
export async function readHouseFormat(
  services: Services,
  table: TableHead,
  column: ColumnHead,
  type: TypeName,
  chosen?: string,
) {
  const { sample } = await readInferred(services, table, column);
  const { findings } = await readColumnView(
    services,
    table,
    await latestCleanRunId(services, table),
    column.id,
  );
  // A run that was told a style says nothing of the labels.
  const learnt =
    findings.format?.type === type && !column.settings.style ? findings.format.example : undefined;
  for (const style of [chosen, learnt]) {
    const opened = style ? await readFormat(services, sample, type, style) : undefined;
    if (opened?.format) return opened;
  }
  return readFormat(services, sample, type);
}
