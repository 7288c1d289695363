import type { NextRequest } from 'next/server';
import { serveDownload } from '@/features/publishing/downloads/serve-download';
import { respond } from '@/server/respond';

export function GET(request: NextRequest, { params }: RouteContext<'/internal/download/[tableId]'>) {
  return respond(request, 'download', async (context) =>
    serveDownload(context, (await params).tableId, request),
  );
}
