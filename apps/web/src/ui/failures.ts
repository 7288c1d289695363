import { CallError } from './call';

const hasCode = (error: unknown, ...codes: string[]) =>
  error instanceof CallError && codes.includes(error.code);

/** The same call may work a little later. */
export const mayPass = (error: unknown): boolean => hasCode(error, 'unreachable', 'fault');

/** The server has said no, so what was shown before should go. */
export const isRefusal = (error: unknown): boolean => error instanceof CallError && !mayPass(error);

/** The person's roles do not allow it, so trying again would not help. */
export const isForbidden = (error: unknown): boolean => hasCode(error, 'forbidden');

/** Why the address leads nowhere, if that is the trouble. */
export const whyGone = (error?: Error | null): string | undefined =>
  hasCode(error, 'notFound', 'invalid') ? error?.message : undefined;
