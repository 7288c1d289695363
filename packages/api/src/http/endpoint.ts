import type { Gate } from '@emend/core/requests';
import type { z } from 'zod';

export interface BodyReader<Body, Caller = unknown> {
  /** A file has none. */
  readonly schema?: z.ZodType;
  /** A reader that stores the body gives its id as `writeId`, so that a repeat goes on with the first copy. */
  read(request: Request, caller: Caller): Promise<{ body: Body; digest: string; writeId?: string }>;
}

export interface Endpoint<
  Caller = unknown,
  Params extends z.ZodRawShape = z.ZodRawShape,
  Body = unknown,
  Answer extends z.ZodType = z.ZodType,
> {
  /** Names it in the document, and so in generated clients, and in logs and metrics. */
  readonly id: string;
  /** The method, and the path under `/api/v1` with its parameters in braces. */
  readonly route: `${'GET' | 'POST' | 'PUT' | 'DELETE'} /${string}`;
  readonly summary: string;
  readonly description?: string;
  /** Those that the route does not name go in the query. */
  readonly params?: Params;
  readonly body?: BodyReader<Body, Caller>;
  readonly status?: 201 | 202;
  /** Nothing leaves that is not in it. */
  readonly answer: Answer;
  /** Of an answer that is a file, for which `run` gives a `Response`. */
  readonly mediaTypes?: readonly string[];
  /** `writeId` is the same whenever a write is sent again with its Idempotency-Key. */
  run(
    caller: Caller,
    input: z.output<z.ZodObject<Params>> & { body: Body; writeId: string; signal: AbortSignal },
  ): Promise<z.input<Answer>>;
}

export const API_ROOT = '/api/v1';
export const IDEMPOTENCY_KEY = /^[ -~]{1,255}$/;

export type GatedEndpoint = Endpoint & { gate: Gate<unknown>; method: string; path: string; pattern: RegExp };

/** Endpoints under one heading, which is their tag. */
export type Section = { name: string; description: string; endpoints: readonly GatedEndpoint[] };

/** Gives the function that declares an endpoint for the holders of one kind of key. */
export const endpointsBehind =
  <Caller>(gate: Gate<Caller>) =>
  <Answer extends z.ZodType, Params extends z.ZodRawShape = Record<never, never>, Body = undefined>(
    endpoint: Endpoint<Caller, Params, Body, Answer>,
  ) => {
    const [method, path] = endpoint.route.split(' ');
    const pattern = new RegExp(`^${API_ROOT}${path.replace(/{(\w+)}/g, '(?<$1>[^/]*)')}$`);
    return { ...endpoint, gate, method, path, pattern } as GatedEndpoint;
  };
