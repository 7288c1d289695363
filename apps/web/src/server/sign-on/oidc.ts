import { Refusal } from '@emend/core';
import { admitIdentity, PROVIDER_ID, spend } from '@emend/core/requests';
import { betterAuth } from 'better-auth';
import { getIP } from 'better-auth/api';
import { genericOAuth } from 'better-auth/plugins/generic-oauth';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { auth } from '../auth';
import { publicUrl } from '../origins';
import { SIGN_IN_RATES } from '../password-throttle';
import { services } from '../services';
import { codeHref, signInHref, wayBack } from '../way-back';
import { discover, discoveryUrl, readIdentity, SignOnStopped } from './provider';
import { type Provider, readProvider } from './settings';

/** One for each request, so that only these routes ever wait for the provider, and its changes need no restart. */
async function authWith(provider: Provider) {
  const discovery = await discover(provider);
  const { options } = auth();
  const plugin = genericOAuth({
    config: [
      {
        providerId: PROVIDER_ID,
        discoveryUrl: discoveryUrl(provider),
        clientId: provider.clientId,
        clientSecret: provider.clientSecret,
        authentication: discovery.token_endpoint_auth_methods_supported.includes('client_secret_basic')
          ? 'basic'
          : 'post',
        scopes: provider.scopes.trim().split(/\s+/),
        requireIdTokenVerification: true,
        // Emend alone makes accounts and ties them. The library then finds the tie, and signs its holder in.
        disableSignUp: true,
        accountSubject: ({ profile }) => String(profile.id),
        async getUserInfo(tokens) {
          const identity = await readIdentity(provider, discovery, tokens);
          if (!identity) return null;
          const person = await admitIdentity(services(), identity);
          if (typeof person === 'string') throw new SignOnStopped(person);
          return { id: identity.accountId, name: person.name, email: person.email, emailVerified: false };
        },
      },
    ],
  });
  return betterAuth({
    ...options,
    plugins: [...options.plugins, plugin],
    // So the provider's tokens are never stored, and a visitor who does not come back leaves no row.
    account: {
      accountLinking: { enabled: false },
      updateAccountOnSignIn: false,
      storeStateStrategy: 'cookie',
    },
    onAPIError: { ...options.onAPIError, errorURL: '/sign-in' },
  });
}

const byAddress = new RateLimiterMemory(SIGN_IN_RATES.address);

const redirect = (location: string, headers = new Headers()) =>
  new Response(null, { status: 302, headers: [...headers, ['location', location]] });

async function withProvider(
  { headers }: Request,
  next: string,
  step: (instance: Awaited<ReturnType<typeof authWith>>) => Promise<Response>,
): Promise<Response> {
  const provider = readProvider();
  if (!provider) throw new Refusal('notFound', 'Single sign-on is not set up here.');
  await spend(byAddress, getIP(headers, auth().options) ?? 'unknown', 'sign-ins from this address');
  try {
    return await step(await authWith(provider));
  } catch (error) {
    if (!(error instanceof SignOnStopped)) throw error;
    if (error.cause) services().log.error({ err: error }, 'The sign-on provider cannot be used');
    const page = new URL(signInHref(next), publicUrl());
    page.searchParams.set('error', error.problem);
    return redirect(page.pathname + page.search);
  }
}

/** Sends the browser to the provider. Of the request, only the way back is used. */
export function startSignOn(request: Request): Promise<Response> {
  const next = wayBack(new URL(request.url).searchParams.get('next'));
  const whole = (path: string) => new URL(path, publicUrl()).href;
  return withProvider(request, next, async ({ api }) => {
    const { headers, response } = await api.signInSocial({
      body: {
        provider: PROVIDER_ID,
        // That page passes on whoever needs no code.
        callbackURL: whole(codeHref(next)),
        errorCallbackURL: whole(signInHref(next)),
        disableRedirect: true,
      },
      returnHeaders: true,
    });
    return redirect(String(response.url), headers);
  });
}

/** Where the provider sends the browser back to. */
export const finishSignOn = (request: Request): Promise<Response> =>
  withProvider(request, '/', ({ handler }) => handler(request));
