import { NextRequest } from 'next/server';
import * as authRoute from '@/app/api/auth/[...all]/route';
import * as metricsRoute from '@/app/api/metrics/route';
import * as apiRoute from '@/app/api/v1/[[...path]]/route';
import * as callRoute from '@/app/internal/call/[name]/route';
import * as dashboardRoute from '@/app/internal/dashboard/[sheet]/route';
import * as downloadRoute from '@/app/internal/download/[tableId]/route';
import * as forgotRoute from '@/app/internal/forgot-password/route';
import * as uploadRoute from '@/app/internal/upload/route';

export const ORIGIN = 'https://emend.example';
export const PASSWORD = 'a long enough password';

type Handler = (request: NextRequest, context: { params: Promise<never> }) => Promise<Response>;

const ROUTES: [RegExp, Record<string, Handler>][] = [
  [/^\/api\/auth\//, authRoute],
  [/^\/api\/metrics$/, metricsRoute],
  [/^\/api\/v1/, apiRoute],
  [/^\/internal\/call\/(?<name>.+)/, callRoute],
  [/^\/internal\/dashboard\/(?<sheet>.+)/, dashboardRoute],
  [/^\/internal\/download\/(?<tableId>.+)/, downloadRoute],
  [/^\/internal\/forgot-password$/, forgotRoute],
  [/^\/internal\/upload$/, uploadRoute],
];

/** A header that is null is left out. */
type MoreHeaders = Record<string, string | null>;

/** Calls the routes' handlers as Emend's own pages would, and keeps its cookies. */
export class Browser {
  constructor(readonly cookies = new Map<string, string>()) {}

  async send(method: string, path: string, body?: BodyInit, more: MoreHeaders = {}): Promise<Response> {
    const cookie = Array.from(this.cookies, (pair) => pair.join('=')).join('; ') || null;
    const headers = Object.entries({
      origin: ORIGIN,
      'content-type': 'application/json',
      cookie,
      ...more,
    }).filter((header): header is [string, string] => header[1] !== null);
    const request = new NextRequest(ORIGIN + path, { method, headers, body, duplex: 'half' });
    const { pathname } = request.nextUrl;
    const [pattern, handlers] = ROUTES.find(([route]) => route.test(pathname)) as (typeof ROUTES)[number];
    const response = await handlers[method](request, {
      params: Promise.resolve(pattern.exec(pathname)?.groups as never),
    });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^(.*?)=([^;]*)/.exec(line) as string[];
      this.cookies.set(name, value);
    }
    return response;
  }

  get = (path: string, more?: MoreHeaders) => this.send('GET', path, undefined, more);
  post = (path: string, json: object = {}, more?: MoreHeaders) =>
    this.send('POST', path, JSON.stringify(json), more);

  signIn = (email: string, password = PASSWORD, more?: MoreHeaders) =>
    this.post('/api/auth/sign-in/email', { email, password }, more);

  async call(name: string, input: object = {}) {
    const response = await this.post(`/internal/call/${name}`, input);
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  isSignedIn = async () => (await this.post('/internal/call/getAbsence')).ok;
}
