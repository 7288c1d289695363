import type { Turndown } from '@emend/core/requests';

export type Problem = Turndown | 'down' | 'wrong_issuer';

const RAN_OUT = 'That sign-in took too long, or began in another browser. Please try again.';

/** Emend's own, and those codes of the provider and of better-auth that a person can act on. */
const MESSAGES: Record<Problem, string> & Record<string, string> = {
  uninvited: 'You have no account here yet. Ask an admin of Emend to invite you.',
  unverified:
    'Your provider has not verified your email address, so Emend cannot tell which account is yours.',
  taken:
    'The account with your address belongs to another identity at your provider. An admin can reset that.',
  deactivated: 'This account has been deactivated. An admin can reactivate it.',
  down: 'Emend cannot reach your sign-on provider. Try again in a few minutes.',
  wrong_issuer: 'The provider goes by another issuer than EMEND_OIDC_ISSUER. Tell whoever runs Emend.',
  access_denied: 'Your provider refused the sign-in, or it was cancelled there.',
  invalid_code:
    'Your provider did not confirm the sign-in. If that happens again, whoever runs Emend should check its client secret.',
  state_mismatch: RAN_OUT,
  state_invalid: RAN_OUT,
  state_not_found: RAN_OUT,
};

/** Anybody can write `error` into a link, so its own text is never shown. */
export function explainProblem(code: unknown): string | undefined {
  if (typeof code !== 'string') return undefined;
  return Object.hasOwn(MESSAGES, code)
    ? MESSAGES[code]
    : 'Single sign-on did not work. If that happens again, tell whoever runs Emend.';
}
