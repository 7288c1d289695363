import { createAuthClient } from 'better-auth/client';
import { unreachable } from '@/ui/call';
import { FormProblem } from '@/ui/use-form';

export const authClient = createAuthClient();

const PROBLEMS: Record<string, [message: string, field?: string]> = {
  INVALID_PASSWORD: ['That is not your current password.', 'currentPassword'],
  INVALID_TOKEN: ['This link no longer works. Ask an admin for a new one.'],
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
