import { attachment } from '@emend/api/files/download';
import { type Context, exportAuditPack, exportTable, exportWriteBack, Refusal } from '@emend/core';
import type { Format } from '@emend/formats';
import { viewFromParams } from '@/features/tables/explore/view-params';

export async function serveDownload(context: Context, tableId: string, { url, signal }: Request) {
  const params = new URL(url).searchParams;
  const [content, releaseId] = [params.get('content') ?? 'table', params.get('release') ?? undefined];
  const writeBackId = params.get('writeBack');
  if (writeBackId) return exportWriteBack(context, { tableId, writeBackId }).then(attachment);
  if (content === 'pack') {
    return exportAuditPack(context, { tableId, releaseId: releaseId ?? '', signal }).then(attachment);
  }
  const { view, at, problem } = viewFromParams(params);
  if (problem) throw new Refusal('invalid', problem);
  return exportTable(context, {
    tableId,
    releaseId,
    view,
    at,
    content: content as 'table',
    isMerged: params.has('merged'),
    format: (params.get('format') ?? 'original') as Format,
    forSpreadsheets: params.has('spreadsheet'),
    disarmChanges: true,
    markChanges: params.has('marked'),
    misfitsAsText: params.has('misfitsAsText'),
    asUtf8: params.has('asUtf8'),
    signal,
  }).then(attachment);
}
