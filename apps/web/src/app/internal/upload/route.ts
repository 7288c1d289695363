import { storeUpload } from '@emend/core';
import { LIMITS } from '@emend/formats';
import type { NextRequest } from 'next/server';
import { respond } from '@/server/respond';

/** The body is the file itself, so that it can be streamed. */
export function POST(request: NextRequest) {
  return respond(request, async (context) =>
    Response.json(
      await storeUpload(context, {
        name: request.nextUrl.searchParams.get('name') ?? '',
        bytes: request.body ?? new Blob().stream(),
        declaredBytes: Number(request.headers.get('content-length')),
        maxBytes: LIMITS.bytes,
      }),
    ),
  );
}
