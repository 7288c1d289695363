// What pages and stored records need. It loads no driver.
import { z } from 'zod';

const name = z
  .string()
  .min(1, 'Fill this in')
  .max(255)
  .regex(/^[^\0]*$/, 'A name cannot hold a NUL character');
const secret = z.string().max(8_000);
const headerSecret = secret.regex(/^[ -~]*$/, 'Use only plain letters, digits and signs, on one line');
/** Certificates to trust in place of the usual authorities. */
const ca = z
  .string()
  .max(500_000)
  .regex(/^$|-----BEGIN CERTIFICATE-----/, 'Paste a certificate in PEM form')
  .optional();

const address = (protocol: RegExp, error: string) =>
  z
    .url({ protocol, error })
    .max(8_000)
    .refine((url) => !/^[^/]*\/\/[^/?#]*@/.test(url), 'Leave the user and password out of the address');

const database = (port: number) => ({
  host: z
    .string()
    .trim()
    .max(255)
    .regex(
      /^([\p{L}\p{N}_.-]+|[\da-f.]*:[\da-f.]*:[\da-f:.]*)$/iu,
      'Give a host name or an IP address alone',
    ),
  port: z.int().min(1).max(65_535).default(port),
  database: name,
  user: name,
  password: secret.default(''),
  /** `unverified` encrypts, but takes any certificate. */
  tls: z.enum(['verify', 'unverified', 'off']).default('verify'),
  ca,
});

const postgres = z.object({ kind: z.literal('postgres'), ...database(5432) });
const mysql = z.object({ kind: z.literal('mysql'), ...database(3306) });

const s3 = z.object({
  kind: z.literal('s3'),
  /** Left out for Amazon's own. */
  endpoint: address(/^https?$/, 'Give an address that starts with https:// or http://').optional(),
  region: z
    .string()
    .regex(/^[\w-]{1,64}$/, 'Give a region such as eu-west-1')
    .default('us-east-1'),
  bucket: z.string().regex(/^\w[\w.-]{1,254}$/, 'Give the name of the bucket alone'),
  /** The folder that the connection is kept to. */
  folder: z.string().max(900).default(''),
  /** Blank for a public bucket. */
  accessKeyId: headerSecret.default(''),
  secretAccessKey: secret.default(''),
  sessionToken: headerSecret.default(''),
  ca,
});

const https = z.object({
  kind: z.literal('https'),
  url: address(/^https$/, 'Give an address that starts with https://'),
  headerName: z
    .string()
    .regex(/^[\w-]{1,100}$/, 'Give a header name such as Authorization')
    .default('Authorization'),
  /** Blank if no header is to be sent. */
  headerValue: headerSecret.default(''),
  ca,
});

const DATABASE = {
  secrets: ['password'],
  destination: ['host', 'port', 'tls', 'ca'],
  holds: 'tables',
  writes: true,
} as const;

/** `destination` has the fields that decide who receives the secrets. */
export const KINDS = {
  postgres: { label: 'Postgres', schema: postgres, ...DATABASE },
  mysql: { label: 'MySQL or MariaDB', schema: mysql, ...DATABASE },
  s3: {
    label: 'S3-compatible storage',
    schema: s3,
    secrets: ['secretAccessKey', 'sessionToken'],
    destination: ['endpoint', 'ca'],
    holds: 'files',
    writes: true,
  },
  https: {
    label: 'HTTPS address',
    schema: https,
    secrets: ['headerValue'],
    destination: ['url', 'ca'],
    holds: 'files',
    writes: false,
  },
} as const;

export const connectionSchema = z.discriminatedUnion('kind', [postgres, mysql, s3, https]);
export type Connection = z.infer<typeof connectionSchema>;
export type Settings<Kind> = Extract<Connection, { kind: Kind }>;

/** Without a schema, the table is looked for as the server would. In MySQL a schema is a database. */
export const tableNameSchema = z.strictObject({ schema: name.optional(), table: name });
export type TableName = z.infer<typeof tableNameSchema>;

export const sourceSchema = z.union([
  tableNameSchema,
  z.strictObject({ query: z.string().trim().min(1, 'Write a query').max(100_000) }),
  z.strictObject({ file: z.string().min(1, 'Name a file').max(1_024) }),
]);
export type Source = z.infer<typeof sourceSchema>;

const columnSchema = z.object({
  name: z.string(),
  /** As the database spells it: `numeric(10,2)`. */
  type: z.string(),
  /** Decides which spellings are one value. Those of `text` and `other` are all different. */
  family: z.enum([
    'text',
    'integer',
    'decimal',
    'float',
    'boolean',
    'date',
    'time',
    'timestamp',
    'instant',
    'json',
    'uuid',
    'binary',
    'other',
  ]),
  isNullable: z.boolean(),
});
export type SourceColumn = z.infer<typeof columnSchema>;
export type Family = SourceColumn['family'];

/** What a database says of a table or a query. `key` is its primary key, if it has one. */
export const shapeSchema = z.object({
  kind: z.enum(['postgres', 'mysql']),
  columns: z.array(columnSchema),
  key: z.array(z.string()),
});
export type Shape = z.infer<typeof shapeSchema>;

/** Where a connection leads, in a few words and with no secret. */
export function placeOf(connection: Connection): string {
  if (connection.kind === 'https') return connection.url.split(/[?#]/)[0];
  if (connection.kind !== 's3') return `${connection.host}:${connection.port}/${connection.database}`;
  return [connection.endpoint ?? 's3:/', connection.bucket, connection.folder].filter(Boolean).join('/');
}
