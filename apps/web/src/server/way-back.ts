/** The proxy tells layouts which page was asked for, as Next does not. */
export const PAGE_HEADER = 'x-emend-page';

const leadingBack = (step: string) => (path: string) =>
  path === '/' ? step : `${step}?${new URLSearchParams({ next: path })}`;

/** The sign-in page, which then leads back to this path. */
export const signInHref = leadingBack('/sign-in');
export const codeHref = leadingBack('/sign-in/code');
export const providerHref = leadingBack('/api/auth/provider');

const SITE = 'http://site.invalid';

/** Where signing in leads. Anybody can write `next` into a link, so all but a path of this site becomes the home page. */
export function wayBack(next: unknown): string {
  const url = typeof next === 'string' ? URL.parse(next, SITE) : null;
  // A path such as /.//host loses its dot, and a browser would then read it as another site.
  if (url?.origin !== SITE || !/^\/(?!\/)/.test(url.pathname)) return '/';
  return url.pathname + url.search;
}
