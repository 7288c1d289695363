import type { Settings } from '../schema';

/** The settings that reach a test's own database. */
export function postgresConnection(url: string): Settings<'postgres'> {
  const { hostname, port, pathname, username, password } = new URL(url);
  return {
    kind: 'postgres',
    host: hostname,
    port: Number(port),
    database: pathname.slice(1),
    user: username,
    password: decodeURIComponent(password),
    tls: 'off',
  };
}
