import { type Context, storeUpload } from '@emend/core';
import { LIMITS } from '@emend/formats';

/** The body is the file itself, so that it can be streamed, and its name is in the query. */
export const receiveFile = (context: Context, { url, headers, body }: Request) =>
  storeUpload(context, {
    name: new URL(url).searchParams.get('name') ?? '',
    // Cancelling the stream would close the connection before a refusal is sent.
    bytes: body?.values({ preventCancel: true }) ?? new Blob([]).stream(),
    declaredBytes: Number(headers.get('content-length')),
    maxBytes: LIMITS.bytes,
  });
