import { createAuthClient } from 'better-auth/client';
import { twoFactorClient } from 'better-auth/client/plugins';
import { MAX_PASSWORD_LENGTH } from '@/server/password-rules';
import { codeHref } from '@/server/way-back';
import { unreachable } from '@/ui/call';
import { FormProblem } from '@/ui/use-form';

export const authClient = createAuthClient({ plugins: [twoFactorClient()] });

/** After signing in. A link's fragment never reaches the server, and the browser has kept it on the way here. */
export const goOn = (path: string) => window.location.replace(path + window.location.hash);

/** After a right password, which may not be enough. */
export const goOnOrToCode = (answer: object | null, path: string) =>
  goOn(answer && 'twoFactorRedirect' in answer ? codeHref(path) : path);

const PROBLEMS: Record<string, [message: string, field?: string]> = {
  INVALID_PASSWORD: ['That is not your current password.', 'currentPassword'],
  INVALID_TOKEN: ['This link no longer works. Ask an admin for a new one.'],
  INVALID_CODE: ['That code is not right. If your next one fails too, check your phone’s clock.', 'code'],
  INVALID_BACKUP_CODE: ['That is not one of your unused backup codes.', 'code'],
  CODE_USED: ['That code has been tried already. Wait for the next one.', 'code'],
  SECRET_CHANGED: [
    'Emend’s own secret has changed, so it cannot check your app. Use a backup code, and set the app up again.',
  ],
  INVALID_TWO_FACTOR_COOKIE: ['This sign-in has ended. Please start again.'],
  TOO_MANY_ATTEMPTS_REQUEST_NEW_CODE: ['That was too many wrong codes for one sign-in. Please start again.'],
  PASSWORD_TOO_LONG: [`A password has at most ${MAX_PASSWORD_LENGTH} characters.`],
};

/** Waits for a request of `authClient`'s, and throws what went wrong for a form to show. */
export async function accepted<Data>(
  request: Promise<{ data?: Data | null; error: { code?: string; message?: string } | null }>,
): Promise<Data> {
  const { data, error } = await request.catch(() => ({ data: null, error: unreachable() }));
  if (!error) return data as Data;
  const [message, field] = PROBLEMS[error.code ?? ''] ?? [
    error.message ?? 'That did not work. Please try again.',
  ];
  throw new FormProblem(message, field);
}
