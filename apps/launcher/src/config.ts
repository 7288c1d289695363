import { isIPv6 } from 'node:net';
import { resolve } from 'node:path';
import { defaultDataFolder } from '@emend/database';
import { z } from 'zod';

export interface Config {
  host: string;
  port: number;
  /** Where this machine reaches the web app. */
  localUrl: string;
  /** Where people open it, which differs behind a proxy. */
  url: string;
  dataFolder: string;
  databaseUrl?: string;
  redisUrl?: string;
  secret?: string;
  /** The environment to hand on to the web app and the worker. */
  env: Record<string, string | undefined>;
}

const wholeNumber = (max: number, error: string, min = 1) =>
  z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().min(min, error).max(max, error));

const address = (protocol: RegExp, example: string) =>
  z.string().refine((text) => URL.canParse(text) && protocol.test(text), {
    error: `must be an address such as ${example}`,
    abort: true,
  });

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];

// The last four are only checked here, so that a mistake shows before the build rather than after it.
const variables = z.object({
  PORT: wholeNumber(65_535, 'must be a whole number from 1 to 65535').default(3000),
  EMEND_HOST: z
    .string()
    .refine(isHost, 'must be a host name or an IP address, such as 0.0.0.0')
    .default('127.0.0.1'),
  EMEND_URL: address(/^https?:\/\//, 'https://emend.example.com')
    .transform((text) => new URL(text))
    .refine(
      (url) => url.href === `${url.origin}/`,
      'must end after the host and port: Emend needs the whole host',
    )
    .optional(),
  EMEND_DATA_DIR: z.string().default(defaultDataFolder),
  EMEND_SECRET: z.string().min(32, 'must have at least 32 characters').optional(),
  // Not parsed as a URL: the driver also takes one without a host, for a Unix socket.
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be an address such as postgresql://user:password@host:5432/emend')
    .optional(),
  REDIS_URL: address(/^rediss?:\/\//, 'redis://host:6379').optional(),
  EMEND_THREADS: wholeNumber(Number.MAX_SAFE_INTEGER, 'must be a whole number, 1 or more').optional(),
  EMEND_THREAD_MEMORY_MB: wholeNumber(
    Number.MAX_SAFE_INTEGER,
    'must be a whole number, 10 or more',
    10,
  ).optional(),
  EMEND_LEASE_SECONDS: wholeNumber(3600, 'must be a whole number from 1 to 3600').optional(),
  EMEND_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`).optional(),
});

export class BadSettings extends Error {}

/** An empty variable counts as unset. A relative data folder is taken from `cwd`. */
export function readConfig(environment: Config['env'], cwd: string): Config {
  const env = Object.fromEntries(Object.entries(environment).filter(([, value]) => value));
  const { data, error } = variables.safeParse(env);
  if (error)
    throw new BadSettings(error.issues.map(({ path, message }) => `${path.join()} ${message}.`).join(' '));
  const localUrl = new URL(`http://${reachableHost(data.EMEND_HOST)}:${data.PORT}`).origin;
  return {
    host: data.EMEND_HOST,
    port: data.PORT,
    localUrl,
    url: data.EMEND_URL?.origin ?? localUrl,
    dataFolder: resolve(cwd, data.EMEND_DATA_DIR),
    databaseUrl: data.DATABASE_URL,
    redisUrl: data.REDIS_URL,
    secret: data.EMEND_SECRET,
    // This turns on the demo's pages, and only `demoConfig` may set it.
    env: { ...env, EMEND_DEMO_PASSWORD: undefined },
  };
}

export function isEveryInterface(host: string): boolean {
  return host === '0.0.0.0' || host === '::';
}

function isHost(host: string): boolean {
  return (isIPv6(host) || z.regexes.hostname.test(host)) && URL.canParse(`http://${reachableHost(host)}`);
}

function reachableHost(host: string): string {
  if (isEveryInterface(host)) return '127.0.0.1';
  return isIPv6(host) ? `[${host}]` : host;
}
