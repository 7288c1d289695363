import { readFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { unescape as decoded } from 'node:querystring';
import { ConnectorError } from './connector-error';
import { type Connection, connectionSchema, type Source, sourceSchema } from './schema';

type Environment = Readonly<Record<string, string | undefined>>;
type Parsed = [connection: object, source: object];

/** No message quotes the URL, which may hold a secret. */
const refusal = (message: string) => new ConnectorError('rejected', message);

const certificateIn = async (path?: string) =>
  path &&
  readFile(path, 'utf8').catch(() => {
    throw refusal(`Cannot read the certificate in ${path}.`);
  });

/** The names that each database's own clients use, in a URL and in the environment. */
const DATABASES = {
  postgres: {
    mode: 'sslmode',
    ca: 'sslrootcert',
    variables: {
      host: 'PGHOST',
      port: 'PGPORT',
      dbname: 'PGDATABASE',
      user: 'PGUSER',
      password: 'PGPASSWORD',
      sslmode: 'PGSSLMODE',
      sslrootcert: 'PGSSLROOTCERT',
    },
  },
  mysql: {
    mode: 'ssl-mode',
    ca: 'ssl-ca',
    variables: { host: 'MYSQL_HOST', port: 'MYSQL_TCP_PORT', password: 'MYSQL_PWD' },
  },
};

/** A mode that would fall back to no encryption does so only on this machine. */
function tlsOf(mode: string | undefined, host: string, hasCa: boolean) {
  const isLocal = /^(localhost|127(\.\d+){3}|::1)$/.test(host);
  if (mode === undefined) return isLocal && !hasCa ? 'off' : 'verify';
  if (/^disabled?$/i.test(mode)) return 'off';
  if (/^(allow|prefer|preferred)$/i.test(mode) && isLocal) return 'off';
  if (/^(allow|prefer|preferred|required?)$/i.test(mode)) return hasCa ? 'verify' : 'unverified';
  if (/^verify[-_](ca|full|identity)$/i.test(mode)) return 'verify';
  throw refusal('The TLS mode is not one that Emend knows. Use disable, require or verify-full.');
}

async function database(
  kind: keyof typeof DATABASES,
  url: URL,
  environment: Environment,
  chosen: object,
): Promise<Parsed> {
  const { mode, ca: caName, variables } = DATABASES[kind];
  const inUrl = {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: url.port,
    dbname: url.pathname.slice(1),
    user: url.username,
    password: url.password,
  };
  const known = ['table', 'schema', 'query', mode, caName, ...Object.keys(inUrl)];
  if ([...url.searchParams.keys()].some((name) => !known.includes(name)))
    throw refusal(`The URL has a parameter that Emend does not know. It takes ${known.join(', ')}.`);
  const pairs = [
    ...Object.entries(variables).map(([name, variable]) => [name, environment[variable]]),
    ...Object.entries(inUrl).map(([name, value]) => [name, decoded(value)]),
    // A plus is no space here, in a query least of all.
    ...new URLSearchParams(url.search.replaceAll('+', '%2B')),
    ...Object.entries(chosen),
  ];
  const given: Environment = Object.fromEntries(pairs.filter(([, value]) => value));
  const {
    host = 'localhost',
    port,
    dbname,
    user = userInfo().username,
    password,
    table,
    schema,
    query,
  } = given;
  if (!table === !query) throw refusal('Name either a table or a query.');
  const ca = await certificateIn(given[caName] === 'system' ? undefined : given[caName]);
  const tls = tlsOf(given[mode], host, caName in given);
  return [
    {
      kind,
      host,
      port: port && Number(port),
      database: dbname ?? (kind === 'postgres' ? user : ''),
      user,
      password,
      tls,
      ca,
    },
    query ? { query } : { table, schema },
  ];
}

/** As Amazon's tools read it: all that follows the bucket is the name, with no escapes. */
async function s3(text: string, environment: Environment): Promise<Parsed> {
  const [, bucket, file] = /^s3:\/\/([^/]*)\/?(.*)$/is.exec(text) ?? [];
  const first = (...names: string[]) => names.map((name) => environment[name]).find(Boolean);
  const connection = {
    kind: 's3',
    bucket,
    endpoint: first('AWS_ENDPOINT_URL_S3', 'AWS_ENDPOINT_URL'),
    region: first('AWS_REGION', 'AWS_DEFAULT_REGION'),
    accessKeyId: first('AWS_ACCESS_KEY_ID'),
    secretAccessKey: first('AWS_SECRET_ACCESS_KEY'),
    sessionToken: first('AWS_SESSION_TOKEN'),
    ca: await certificateIn(first('AWS_CA_BUNDLE')),
  };
  if (!file) throw refusal('Name a file after the bucket.');
  return [connection, { file }];
}

function https(url: URL, { EMEND_HTTPS_HEADER: header }: Environment): Parsed {
  const login = url.username && Buffer.from(decoded(`${url.username}:${url.password}`)).toString('base64');
  const parts = login
    ? ['', 'Authorization', `Basic ${login}`]
    : header
      ? /^([\w-]+):\s*(.*)$/.exec(header.trim())
      : [];
  if (!parts) throw refusal('Write EMEND_HTTPS_HEADER as a name, a colon and a value.');
  const address = url.origin + url.pathname + url.search;
  return [{ kind: 'https', url: address, headerName: parts[1], headerValue: parts[2] }, { file: 'file' }];
}

async function parse(text: string, environment: Environment, chosen: object): Promise<Parsed> {
  if (/^s3:/i.test(text)) return s3(text, environment);
  const url = URL.parse(text);
  if (url?.protocol === 'https:') return https(url, environment);
  // An @ after the host is the sign of a password that was cut in two.
  if (!url || url.hash || (url.pathname + url.search).includes('@'))
    throw refusal(
      'The URL is not well formed. Write @ / ? and # in a name or a password as %40 %2F %3F and %23.',
    );
  if (/^postgres(ql)?:$/.test(url.protocol)) return database('postgres', url, environment, chosen);
  if (/^(mysql|mariadb):$/.test(url.protocol)) return database('mysql', url, environment, chosen);
  throw refusal('Emend reads URLs that start with postgres://, mysql://, mariadb://, s3:// or https://.');
}

/** What a URL names. Whatever it leaves out comes from the environment, and `chosen` overrules both. */
export async function fromUrl(
  text: string,
  environment: Environment,
  chosen: { table?: string; query?: string } = {},
): Promise<{ connection: Connection; source: Source }> {
  const parts = await parse(text, environment, chosen);
  const [connection, source] = [connectionSchema.safeParse(parts[0]), sourceSchema.safeParse(parts[1])];
  if (connection.success && source.success) return { connection: connection.data, source: source.data };
  const { path, message } = (connection.error ?? source.error)?.issues[0] ?? {};
  throw refusal(`The ${String(path?.[0] ?? 'source')} is missing or cannot be used. ${message}.`);
}
