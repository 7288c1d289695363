import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { auth } from './auth';
import { calls } from './calls';
import { Browser, ORIGIN } from './testing/browser';
import { setUpSite } from './testing/site';

const { admin } = await setUpSite();
const authPaths = Object.values(auth().api).flatMap(({ path }) => (path ? `/api/auth${path}` : []));
const paths = [
  ...Object.keys(calls).map((name) => `/internal/call/${name}`),
  '/internal/upload?name=a',
  '/internal/forgot-password',
  ...authPaths,
];

test.each([
  'https://elsewhere.example',
  'https://emend.example.elsewhere.example',
  'https://sub.emend.example',
  'http://emend.example',
  `${ORIGIN}:8443`,
  'null',
  null,
])('every route that changes anything refuses the origin %s', async (origin) => {
  for (const path of paths) {
    const response = await admin.post(path, {}, { origin, referer: `${ORIGIN}/` });
    expect([path, response.status, (await response.json()).message]).toEqual([
      path,
      403,
      expect.stringContaining(`Open Emend at ${ORIGIN}`),
    ]);
    expect(response.headers.has('access-control-allow-origin')).toBe(false);
  }
  expect(await admin.isSignedIn()).toBe(true);
});

test('those are all the routes that take more than GET, but for the API, which reads no cookie', () => {
  const app = join(import.meta.dirname, '../app');
  const changing = readdirSync(app, { recursive: true, encoding: 'utf8' }).filter(
    (file) =>
      file.endsWith('route.ts') && /\b(POST|PUT|PATCH|DELETE)\b/.test(readFileSync(join(app, file), 'utf8')),
  );
  expect(changing.sort()).toEqual([
    'api/auth/[...all]/route.ts',
    'api/v1/[[...path]]/route.ts',
    'internal/call/[name]/route.ts',
    'internal/forgot-password/route.ts',
    'internal/upload/route.ts',
  ]);
});

test('of the sign-in library’s routes, only those that the pages use are open', async () => {
  const open = [];
  for (const path of authPaths)
    if ((await new Browser().post(path)).status !== 404) open.push(path.slice('/api/auth/'.length));
  expect(open.sort()).toEqual([
    'change-password',
    'reset-password',
    'sign-in/email',
    'sign-out',
    'sign-up/email',
    'two-factor/disable',
    'two-factor/enable',
    'two-factor/generate-backup-codes',
    'two-factor/verify-backup-code',
    'two-factor/verify-totp',
  ]);
});

test('cookies are kept from scripts, plain HTTP and other sites’ forms', async () => {
  const { headers } = await new Browser().signIn('ada@example.test');
  expect(headers.getSetCookie()).toHaveLength(2);
  for (const cookie of headers.getSetCookie()) {
    expect(cookie.split('; ')).toEqual(expect.arrayContaining(['HttpOnly', 'Secure', 'SameSite=Lax']));
  }
  expect(headers.get('cache-control')).toBe('no-store');
});
