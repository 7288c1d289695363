import { createLog } from '@emend/core/log';

/** Next and the libraries print errors and URLs in full, and have no setting for it. This logs where they did. */
export function logConsole(log = createLog(process.env.EMEND_LOG_LEVEL || undefined)): void {
  for (const level of ['warn', 'error'] as const) {
    console[level] = (...args: unknown[]) =>
      log[level](
        { err: args.find((arg) => arg instanceof Error) ?? new Error() },
        'Next or a library reported a problem',
      );
  }
}
