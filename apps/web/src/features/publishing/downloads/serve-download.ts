import { downloadAuditPack, downloadTable } from '@emend/api/files/download';
import { type Context, Refusal } from '@emend/core';
import { FORMAT_NAMES } from '@emend/formats';
import { viewFromParams } from '@/features/tables/explore/view-params';

export async function serveDownload(context: Context, tableId: string, params: URLSearchParams) {
  const [content, releaseId] = [params.get('content') ?? 'table', params.get('release') ?? undefined];
  if (content === 'pack') return downloadAuditPack(context, { tableId, releaseId: releaseId ?? '' });
  const format = FORMAT_NAMES.find((name) => name === (params.get('format') ?? 'csv'));
  if (!format) throw new Refusal('invalid', 'Emend cannot write that format.');
  const { view, at, problem } = viewFromParams(params);
  if (problem) throw new Refusal('invalid', problem);
  return downloadTable(
    context,
    { tableId, releaseId, view, at, isMerged: params.has('merged'), content: content as 'table' },
    { format, forSpreadsheets: params.has('spreadsheet') },
  );
}
