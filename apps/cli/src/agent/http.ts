import ky from 'ky';

/** Backs off on 429, 5xx and a lost connection, or waits as `Retry-After` says. No redirect may take a key or a row elsewhere. */
export const http = ky.create({
  redirect: 'manual',
  timeout: false,
  headers: { 'Content-Type': 'application/json' },
  retry: {
    limit: 4,
    methods: ['get', 'post'],
    statusCodes: [429, ...Array.from({ length: 100 }, (_, index) => 500 + index)],
    maxRetryAfter: 60_000,
  },
});

/** Fetch says only "fetch failed", and keeps the reason in the cause. */
export const causeOf = (error: unknown): string =>
  error instanceof Error ? (error.cause ? causeOf(error.cause) : error.message || error.name) : String(error);
