import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { URI } from 'otpauth';
import { CLIENT } from './client';

export const newKey = () => ({
  ...generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' }),
  kid: 'only',
});

/** A real OpenID provider on loopback. It asks nothing: it signs in `claims` at once, and refuses while there are none. */
export async function startProvider(site: string, { port = 0, claimsInToken = false } = {}) {
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const state = {
    issuer,
    claims: undefined as { sub: string; [name: string]: unknown } | undefined,
    /** Answers for these paths, in place of its own. */
    faults: {} as Record<string, { status: number; body?: object }>,
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: CLIENT.EMEND_OIDC_CLIENT_ID,
        client_secret: CLIENT.EMEND_OIDC_CLIENT_SECRET,
        redirect_uris: [`${site}/api/auth/callback/oidc`],
      },
    ],
    jwks: { keys: [newKey()] },
    cookies: { keys: ['for tests'] },
    pkce: { required: () => true },
    claims: { email: ['email', 'email_verified', 'xms_edov'], profile: ['name', 'groups'] },
    conformIdTokenClaims: !claimsInToken,
    findAccount: (_, accountId) => ({ accountId, claims: () => state.claims }),
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
    // Its own pages load fonts from the web.
    features: { devInteractions: { enabled: false } },
    renderError: (context, problem) => Object.assign(context, { body: problem }),
  });

  async function interact(request, response) {
    const accountId = state.claims?.sub;
    if (!accountId) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId, clientId: CLIENT.EMEND_OIDC_CLIENT_ID });
    grant.addOIDCScope('openid email profile');
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  const answer = provider.callback();
  server.on('request', (request, response) => {
    const fault = state.faults[request.url];
    if (!fault) return (request.url.startsWith('/interaction/') ? interact : answer)(request, response);
    response.writeHead(fault.status, { 'content-type': 'application/json' }).end(JSON.stringify(fault.body));
  });
  return state;
}

/** What an authenticator app shows, this many steps of 30 seconds from now. */
export const appCode = (uri: string, steps = 0): string =>
  URI.parse(uri).generate({ timestamp: Date.now() + steps * 30_000 });
