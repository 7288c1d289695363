export const CONNECT_MS = 15_000;
/** How long a server may say nothing. A query may have to sort a large table before its first row. */
export const SILENCE_MS = 300_000;
/** How long to wait for a row that someone else is changing. */
export const LOCK_SECONDS = 30;
export const LISTED = 1_000;
