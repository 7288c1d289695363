import { createAuthClient } from 'better-auth/client';
import { MAX_PASSWORD_LENGTH } from '@/server/password-rules';
import { unreachable } from '@/ui/call';
import { FormProblem } from '@/ui/use-form';

export const authClient = createAuthClient();

/** After signing in. A link's fragment never reaches the server, and the browser has kept it on the way here. */
export const goOn = (path: string) => window.location.replace(path + window.location.hash);

const PROBLEMS: Record<string, [message: string, field?: string]> = {
  INVALID_PASSWORD: ['That is not your current password.', 'currentPassword'],
  INVALID_TOKEN: ['This link no longer works. Ask an admin for a new one.'],
  PASSWORD_TOO_LONG: [`A password has at most ${MAX_PASSWORD_LENGTH} characters.`],
};

/** Waits for a request of `authClient`'s, and throws what went wrong for a form to show. */
export async function accepted(
  request: Promise<{ error: { code?: string; message?: string } | null }>,
): Promise<void> {
  const { error } = await request.catch(() => ({ error: unreachable() }));
  if (!error) return;
  const [message, field] = PROBLEMS[error.code ?? ''] ?? [
    error.message ?? 'That did not work. Please try again.',
  ];
  throw new FormProblem(message, field);
}
