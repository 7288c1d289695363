import { Readable } from 'node:stream';
import { exportTable } from '@emend/core';
import { writeCsv } from '@emend/formats';
import contentDisposition from 'content-disposition';
import type { NextRequest } from 'next/server';
import { respond } from '@/server/respond';

export function GET(request: NextRequest, { params }: RouteContext<'/internal/download/[tableId]'>) {
  const isMerged = request.nextUrl.searchParams.has('merged');
  return respond(request, async (context) => {
    const { name, table, setAside } = await exportTable(context, { ...(await params), isMerged });
    const forSpreadsheets = request.nextUrl.searchParams.has('spreadsheet');
    const bytes = Readable.from(writeCsv(table, { setAside, forSpreadsheets }), { objectMode: false });
    return new Response(Readable.toWeb(bytes) as ReadableStream, {
      headers: {
        'Content-Type': 'text/csv; charset=utf-8',
        // The library would take a slash for a folder, and drop what comes before it.
        'Content-Disposition': contentDisposition(
          `${name.replace(/[/\\]/g, '-')} (${isMerged ? 'merged' : 'cleaned'}).csv`,
        ),
        'Cache-Control': 'no-store',
      },
    });
  });
}
