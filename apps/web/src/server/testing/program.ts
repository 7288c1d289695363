import { randomUUID } from 'node:crypto';
import { faultsAgainst, OPERATIONS, served } from '@emend/api/testing';
import { useCases } from '@emend/core';
import { expect } from 'vitest';
import { Browser } from './browser';

/** Calls the API by the document alone, as a generated client would, and holds every answer against it. */
export class Program {
  constructor(
    readonly key: string,
    /** The operations that have succeeded. */
    readonly succeeded = new Set<string>(),
  ) {}

  static async of(person, succeeded?: Set<string>) {
    return new Program((await useCases.createApiKey(person, { name: randomUUID() })).key, succeeded);
  }

  async send(operationId: string, params = {}, body?, headers = {}) {
    const { method, path, requestBody, responses } = OPERATIONS.find(
      (one) => one.operationId === operationId,
    );
    const query = new URLSearchParams(
      Object.entries(params).filter(([name, value]) => value !== undefined && !path.includes(`{${name}}`)),
    );
    const address = `${served.servers[0].url}${path.replace(/{(\w+)}/g, (_, name) => params[name])}?${query}`;
    const bodySchema = requestBody?.content['application/json']?.schema;
    const sent = bodySchema && typeof body === 'object' ? JSON.stringify(body) : body;
    const response = await new Browser().send(method.toUpperCase(), address, sent, {
      origin: null,
      authorization: `Bearer ${this.key}`,
      ...headers,
    });
    const { status } = response;
    const { content } = response.ok ? responses[status] : served.components.responses.Error;
    const { schema } = content[response.headers.get('content-type').split(';')[0]];
    const answer = schema ? await response.json() : Buffer.from(await response.arrayBuffer());
    if (schema) expect(faultsAgainst(schema, answer), `The answer of ${operationId}`).toEqual([]);
    if (response.ok) {
      this.succeeded.add(operationId);
      if (bodySchema) expect(faultsAgainst(bodySchema, body ?? {}), `The body of ${operationId}`).toEqual([]);
    }
    return { status, answer, headers: response.headers };
  }

  async call(...request: Parameters<Program['send']>) {
    const { answer } = await this.send(...request);
    if (answer.error?.code) throw new Error(`${request[0]}: ${answer.error.message}`);
    return answer;
  }

  /** "400 invalid: The message" */
  async refusal(...request: Parameters<Program['send']>): Promise<string> {
    const { status, answer } = await this.send(...request);
    return `${status} ${answer.error?.code}: ${answer.error?.message}`;
  }

  /** The items of every page. */
  async list(operationId: string, params = {}) {
    const all = [];
    for (let cursor: string | null | undefined; cursor !== null; ) {
      const { items, nextCursor } = await this.call(operationId, { ...params, cursor });
      all.push(...items);
      cursor = nextCursor;
    }
    return all;
  }
}
