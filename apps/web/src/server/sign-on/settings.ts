import { Refusal } from '@emend/core';
import { z } from 'zod';
import { LOOPBACK_HOSTS } from '../origins';

const ISSUER = 'EMEND_OIDC_ISSUER must be an https address, such as https://login.example.com';

function isSafe(text: string): boolean {
  const url = URL.parse(text);
  return url?.protocol === 'https:' || (url?.protocol === 'http:' && LOOPBACK_HOSTS.includes(url.hostname));
}

const providerSchema = z.object({
  issuer: z.string(ISSUER).refine(isSafe, ISSUER),
  clientId: z.string('EMEND_OIDC_CLIENT_ID is not set'),
  clientSecret: z.string('EMEND_OIDC_CLIENT_SECRET is not set'),
  name: z.string().default('single sign-on'),
  scopes: z.string().default('openid email profile'),
  groupsClaim: z.string().default('groups'),
});

export type Provider = z.output<typeof providerSchema>;

/** Undefined where there is none. */
export function readProvider(): Provider | undefined {
  const read = (name: string) => process.env[`EMEND_OIDC_${name}`] || undefined;
  const needed = { issuer: read('ISSUER'), clientId: read('CLIENT_ID'), clientSecret: read('CLIENT_SECRET') };
  if (!Object.values(needed).some(Boolean)) return undefined;
  const rest = { name: read('NAME'), scopes: read('SCOPES'), groupsClaim: read('GROUPS_CLAIM') };
  return providerSchema.parse({ ...needed, ...rest });
}

/** What pages may know. */
export function readSignOn() {
  const providerName = readProvider()?.name;
  const passwords = z
    .enum(['on', 'off'], 'EMEND_PASSWORDS must be on or off')
    .parse(process.env.EMEND_PASSWORDS || 'on');
  if (passwords === 'off' && !providerName)
    throw new Error('EMEND_PASSWORDS is off and EMEND_OIDC_ISSUER is not set, so nobody could sign in');
  return { providerName, hasPasswords: passwords === 'on' };
}

export type SignOn = ReturnType<typeof readSignOn>;

export function refuseUnlessPasswords(): void {
  const { hasPasswords, providerName } = readSignOn();
  if (!hasPasswords) throw new Refusal('forbidden', `Passwords are switched off here. Use ${providerName}.`);
}
