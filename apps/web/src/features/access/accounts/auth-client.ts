import { createAuthClient } from 'better-auth/client';

export const authClient = createAuthClient();

const MESSAGES: Record<string, string> = {
  INVALID_PASSWORD: 'That is not your current password.',
  INVALID_TOKEN: 'This link no longer works. Ask an admin for a new one.',
};

/** What went wrong with a request of `authClient`'s, or null if nothing did. */
export async function problemWith(
  request: Promise<{ error: { code?: string; message?: string } | null }>,
): Promise<string | null> {
  try {
    const { error } = await request;
    return error && (MESSAGES[error.code ?? ''] ?? error.message ?? 'That did not work. Please try again.');
  } catch {
    return 'Emend’s server cannot be reached.';
  }
}
