import { z } from 'zod';

export const LOOPBACK_HOSTS = ['localhost', '127.0.0.1', '[::1]'];

export const publicUrl = () =>
  new URL(z.url('EMEND_URL must be the address that people open').parse(process.env.EMEND_URL));

/** The origins that Emend's own pages can have. Loopback goes by several names. */
export function ownOrigins(): string[] {
  const { hostname, protocol, port } = publicUrl();
  const hosts = LOOPBACK_HOSTS.includes(hostname) ? LOOPBACK_HOSTS : [hostname];
  return hosts.map((host) => new URL(`${protocol}//${host}:${port}`).origin);
}
