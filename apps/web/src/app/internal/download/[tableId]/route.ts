import type { NextRequest } from 'next/server';
import { respond } from '@/server/respond';
import { serveDownload } from '@/server/serve-download';

export function GET(request: NextRequest, { params }: RouteContext<'/internal/download/[tableId]'>) {
  return respond(request, 'download', async (context) =>
    serveDownload(context, (await params).tableId, request.nextUrl.searchParams),
  );
}
