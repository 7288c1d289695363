import { STATUSES } from '@emend/core/requests';
import { z } from 'zod';
import { API_ROOT, type GatedEndpoint, IDEMPOTENCY_KEY, type Section } from './endpoint';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

const SCHEMAS = '#/components/schemas/';

const errorSchema = z
  .object({
    error: z.object({
      code: z.enum(Object.keys(STATUSES)).describe('What a program should read. Each has one status.'),
      message: z.string().describe('For people. Its wording can change.'),
    }),
  })
  .meta({ id: 'Error' });

const SECURITY_SCHEMES = {
  personalKey: { type: 'http', scheme: 'bearer', description: 'Acts as the person who made it.' },
  agentKey: { type: 'http', scheme: 'bearer', description: 'An outside agent’s, for its own routes alone.' },
};

const IDEMPOTENCY_HEADER = {
  name: 'Idempotency-Key',
  in: 'header',
  required: false,
  description: 'The same request with the same key gets its first answer again, for a day.',
  schema: { type: 'string', pattern: IDEMPOTENCY_KEY.source },
};

/** Zod's JSON Schema. Those that have an id go into `named`, and what is sent is named apart from what is answered. */
function convert(schema: z.ZodType, io: 'input' | 'output', named: Record<string, JsonSchema>): JsonSchema {
  const nameOf = (id: string) => (io === 'input' ? `${id}Input` : id);
  const converted = z.toJSONSchema(schema, {
    io,
    override({ jsonSchema: node }) {
      // A request's unknown fields are refused, and an answer may gain fields.
      if (node.properties && !node.additionalProperties)
        node.additionalProperties = io === 'input' ? false : undefined;
      // One that only adds a description to a named schema inherits this, but not the properties.
      if (node.$ref) node.additionalProperties = undefined;
      if (node.format) node.pattern = undefined;
      if (node.minimum === Number.MIN_SAFE_INTEGER) node.minimum = undefined;
      if (node.maximum === Number.MAX_SAFE_INTEGER) node.maximum = undefined;
    },
  });
  const { $schema, $defs, ...root }: JsonSchema = JSON.parse(JSON.stringify(converted), (key, value) =>
    key === '$ref' ? SCHEMAS + nameOf(value.split('/').pop()) : value,
  );
  for (const [id, definition] of Object.entries($defs ?? {})) named[nameOf(id)] = definition;
  return root;
}

type Reference = { $ref: string };
type Content = Record<string, { schema?: JsonSchema }>;

function describeOperation(endpoint: GatedEndpoint, tag: string, named: Record<string, JsonSchema>) {
  const { id, method, path, summary, description, gate } = endpoint;
  const { params = {}, body, answer, mediaTypes, status = 200 } = endpoint;
  const json = (schema: z.ZodType, io: 'input' | 'output'): Content => ({
    'application/json': { schema: convert(schema, io, named) },
  });
  const files = (types: readonly string[]): Content => Object.fromEntries(types.map((type) => [type, {}]));
  const { properties = {}, required = [] } = convert(z.object(params), 'input', named);
  const parameters = Object.entries(properties as Record<string, JsonSchema>).map(
    ([name, { description, ...schema }]) => ({
      name,
      in: path.includes(`{${name}}`) ? 'path' : 'query',
      required: required.includes(name),
      description,
      schema: schema as JsonSchema,
    }),
  );
  const responses: Record<string, { description: string; content: Content } | Reference> = {
    [status]: {
      description: { 200: 'Done.', 201: 'Made.', 202: 'Started.' }[status],
      content: mediaTypes ? files(mediaTypes) : json(answer, 'output'),
    },
    default: { $ref: '#/components/responses/Error' },
  };
  return {
    operationId: id,
    tags: [tag],
    summary,
    description,
    security: [{ [gate.scheme]: [] }],
    parameters: [
      ...parameters,
      ...(method === 'GET' ? [] : [{ $ref: '#/components/parameters/IdempotencyKey' }]),
    ],
    requestBody: body && {
      required: !body.schema?.safeParse({}).success,
      content: body.schema ? json(body.schema, 'input') : files(['application/octet-stream']),
    },
    responses,
  };
}

export type Operation = ReturnType<typeof describeOperation>;

/** OpenAPI 3.1, from the very schemas that requests and answers pass through. */
export function describeApi(sections: readonly Section[], description: string) {
  const schemas: Record<string, JsonSchema> = {};
  const paths: Record<string, Record<string, Operation>> = {};
  for (const { name, endpoints } of sections) {
    for (const endpoint of endpoints) {
      const { method, path } = endpoint;
      paths[path] = { ...paths[path], [method.toLowerCase()]: describeOperation(endpoint, name, schemas) };
    }
  }
  const error = { 'application/json': { schema: convert(errorSchema, 'output', schemas) } };
  return {
    openapi: '3.1.0',
    info: { title: 'Emend', version: '1', description },
    servers: [{ url: API_ROOT }],
    tags: sections.map(({ name, description }) => ({ name, description })),
    paths,
    components: {
      schemas,
      parameters: { IdempotencyKey: IDEMPOTENCY_HEADER },
      responses: { Error: { description: 'Refused, or failed.', content: error } },
      securitySchemes: SECURITY_SCHEMES,
    },
  };
}

export type ApiDocument = ReturnType<typeof describeApi>;
