import { storeUpload } from '@emend/core';
import { LIMITS } from '@emend/formats';
import type { NextRequest } from 'next/server';
import { respond } from '@/server/respond';

/** The body is the file itself, so that it can be streamed. */
export function POST(request: NextRequest) {
  return respond(request, 'upload', async (context) =>
    Response.json(
      await storeUpload(context, {
        name: request.nextUrl.searchParams.get('name') ?? '',
        // Cancelling the stream would close the connection before a refusal is sent.
        bytes: request.body?.values({ preventCancel: true }) ?? new Blob().stream(),
        declaredBytes: Number(request.headers.get('content-length')),
        maxBytes: LIMITS.bytes,
      }),
    ),
  );
}
