import { Failure } from './failure';

export interface SourceFlags {
  readonly table?: string;
  readonly query?: string;
}

export const isUrl = (text: string): boolean => /^[a-z][a-z\d+.-]+:\/\//i.test(text);

/** By the name that stands for each, so that no message or report can hold a URL's secrets. */
const urls = new Map<string, { url: string; flags: SourceFlags }>();

function withoutSecrets(url: string): string {
  const [, scheme, rest] = /^(.*?:\/\/)(.*)$/s.exec(url) ?? [];
  // Up to the last @, as a password may hold a character that would end it.
  const login = /^(?=[^/]*[:@]).*@/s.exec(rest)?.[0] ?? '';
  // That @ may be within a parameter, whose end would then pass for the host.
  if (/\?.*=/s.test(login)) return `${scheme}…`;
  const place = rest.slice(login.length);
  return scheme + (/^s3:/i.test(scheme) ? place : place.replace(/[?#].*/s, ''));
}

/** Parses an argument that names an input. A URL gives way to a name without its login and its parameters. */
export function inputName(text: string): string {
  if (!isUrl(text)) return text;
  let name = withoutSecrets(text);
  while (urls.has(name)) name = name.replace('://', '://…');
  urls.set(name, { url: text, flags: {} });
  return name;
}

/** Gives `--table` and `--query` to the input that they describe. */
export function chooseSource(name: string, { table, query }: SourceFlags): void {
  if (table === undefined && query === undefined) return;
  const input = urls.get(name);
  if (!input || /^(s3|https):/i.test(name))
    throw new Failure('usage', `${table === undefined ? '--query' : '--table'} needs the URL of a database.`);
  input.flags = { table, query };
}

export async function* bytesAtUrl(name: string): AsyncGenerator<Uint8Array> {
  const { url, flags } = urls.get(name) ?? {};
  if (!url) throw new Failure('usage', 'Only a table can be read from a URL.');
  // Slow to load, and most runs read a file.
  const { ConnectorError, connectorFor, fromUrl } = await import('@emend/connectors');
  let kind: Failure['kind'] = 'usage';
  try {
    const { connection, source } = await fromUrl(url, process.env, flags);
    kind = 'file';
    yield* (await (await connectorFor(connection)).read(source)).bytes;
  } catch (error) {
    if (!(error instanceof ConnectorError)) throw error;
    const hint = HINTS.find(([pattern]) => pattern.test(`${name} ${error.message}`))?.[1];
    throw new Failure(kind, `${name}: ${error.message}${hint ? ` (See ${hint}.)` : ''}`);
  }
}

const HINTS: [RegExp, string][] = [
  [/a table or a query/, '--table and --query'],
  [/^postgres.*(TLS|certificate)/, 'sslmode and sslrootcert in the URL'],
  [/^(mysql|mariadb).*(TLS|certificate)/, 'ssl-mode and ssl-ca in the URL'],
  [/^postgres.*password(?! as)/, 'PGPASSWORD'],
  [/^(mysql|mariadb).*using password/, 'MYSQL_PWD'],
  [/^s3.*answered 403/, 'AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY'],
  [/^https.*answered 40[13]/, 'EMEND_HTTPS_HEADER'],
  [/^https.*not trusted/, 'NODE_EXTRA_CA_CERTS'],
];
