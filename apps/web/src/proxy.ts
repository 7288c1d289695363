import { type NextRequest, NextResponse } from 'next/server';
import { publicUrl } from './server/origins';
import { PAGE_HEADER } from './server/way-back';

function securityPolicy(nonce: string): string {
  // In development, React rebuilds the server's stacks with eval.
  const forReact = process.env.NODE_ENV === 'development' ? " 'unsafe-eval'" : '';
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${forReact}`,
    // The grid and the charts are laid out by style attributes, which cannot carry a nonce.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** Runs before each page. Next finds the nonce in the request's header, and puts it on its own scripts. */
export function proxy(request: NextRequest) {
  if (!['GET', 'HEAD'].includes(request.method)) {
    return new NextResponse(null, { status: 405, headers: { Allow: 'GET, HEAD' } });
  }
  const policy = securityPolicy(btoa(crypto.randomUUID()));
  const headers = new Headers(request.headers);
  headers.set('Content-Security-Policy', policy);
  headers.set(PAGE_HEADER, request.nextUrl.pathname + request.nextUrl.search);
  const response = NextResponse.next({ request: { headers } });
  response.headers.set('Content-Security-Policy', policy);
  // Browsers heed these only over HTTPS.
  if (publicUrl().protocol === 'https:') {
    response.headers.set('Strict-Transport-Security', 'max-age=31536000');
    response.headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  }
  return response;
}

// Not the routes: Next would cut their bodies short.
export const config = { matcher: '/((?!api/|internal/|_next/static/).*)' };
