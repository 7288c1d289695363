import type { Identity } from '@emend/core/requests';
import { decodeJwt } from 'jose';
import { z } from 'zod';
import type { Problem } from './problems';
import type { Provider } from './settings';

const TIMEOUT_MS = 10_000;

/** Ends a sign-in on the sign-in page, which words the problem. */
export class SignOnStopped extends Error {
  constructor(
    readonly problem: Problem,
    cause?: unknown,
  ) {
    super(`Single sign-on was stopped: ${problem}`, { cause });
  }
}

async function ask<Answer>(url: string, schema: z.ZodType<Answer>, headers?: HeadersInit): Promise<Answer> {
  try {
    const response = await fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    return schema.parse(await response.json());
  } catch (cause) {
    throw new SignOnStopped('down', cause);
  }
}

const withoutSlash = (url: string) => url.replace(/\/$/, '');

export const discoveryUrl = ({ issuer }: Provider) =>
  `${withoutSlash(issuer)}/.well-known/openid-configuration`;

const discoverySchema = z.object({
  issuer: z.string(),
  userinfo_endpoint: z.url().optional(),
  token_endpoint_auth_methods_supported: z.array(z.string()).default(['client_secret_basic']),
});

export type Discovery = z.output<typeof discoverySchema>;

/** better-auth reads this too, but with no time limit, and believes whatever issuer it names. */
export async function discover(provider: Provider): Promise<Discovery> {
  const found = await ask(discoveryUrl(provider), discoverySchema);
  if (withoutSlash(found.issuer) !== withoutSlash(provider.issuer))
    throw new SignOnStopped('wrong_issuer', new Error(`It goes by ${found.issuer}`));
  return found;
}

const claimsSchema = z.looseObject({ sub: z.string().min(1) });

/** Entra ID has `xms_edov` in place of `email_verified`, and some providers write a boolean as text. */
const isVerified = (claims: Record<string, unknown>) =>
  [true, 'true'].includes((claims.email_verified ?? claims.xms_edov) as string);

const textOf = (claim: unknown) => (typeof claim === 'string' ? claim : undefined);

/**
 * By now better-auth has checked the ID token's signature, issuer, audience, expiry and nonce, if there is one. It would
 * do without, and would not look further for groups, which some providers give only as user info.
 */
export async function readIdentity(
  { groupsClaim }: Provider,
  { issuer, userinfo_endpoint }: Discovery,
  { idToken, accessToken }: { idToken?: string; accessToken?: string },
): Promise<Identity | null> {
  const signed = claimsSchema.safeParse(idToken && decodeJwt(idToken)).data;
  if (!signed) return null;
  const asked = userinfo_endpoint
    ? await ask(userinfo_endpoint, claimsSchema, { authorization: `Bearer ${accessToken}` })
    : signed;
  if (asked.sub !== signed.sub) return null;
  const claims = { ...asked, ...signed };
  return {
    accountId: `${issuer} ${signed.sub}`,
    // An address and the word that it is verified must come together.
    verifiedEmail: textOf([signed, asked].find((source) => source.email && isVerified(source))?.email),
    name: textOf(claims.name),
    groups: [claims[groupsClaim]].flat().flatMap((group) => textOf(group) ?? []),
  };
}
