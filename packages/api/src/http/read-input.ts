import { Refusal } from '@emend/core';
import { preview } from '@emend/core/plain-words';
import { MAX_BODY_BYTES, readBody, sha256 } from '@emend/core/requests';
import { z } from 'zod';
import type { BodyReader } from './endpoint';

type Path = readonly PropertyKey[];

/** The first field that parsing dropped. A misspelt one would otherwise pass for its default. */
function unknownField(sent: unknown, parsed: unknown): Path | undefined {
  if (typeof sent !== 'object' || sent === null) return undefined;
  for (const [name, value] of Object.entries(sent)) {
    const rest = Object.hasOwn(parsed as object, name) ? unknownField(value, Object(parsed)[name]) : [];
    if (rest) return [Array.isArray(sent) ? Number(name) : name, ...rest];
  }
}

/** Refuses with the first fault and its place: "cells[0].tableId: Invalid UUID". */
function parse<Schema extends z.ZodType>(schema: Schema, sent: unknown): z.output<Schema> {
  const refusal = (path: Path, message: string) =>
    new Refusal('invalid', `${preview(z.core.toDotPath([...path])) || 'The body'}: ${message}`);
  const parsed = schema.safeParse(sent, {
    error: ({ input }) => (input === undefined ? 'This is required.' : undefined),
  });
  if (!parsed.success) throw refusal(parsed.error.issues[0].path, parsed.error.issues[0].message);
  const unknown = unknownField(sent, parsed.data);
  if (unknown) throw refusal(unknown, 'Nothing of this name is expected here.');
  return parsed.data;
}

const LITERAL = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/;

/** An address holds only text, which is read as a number or a boolean where text will not do. */
export function readParams(shape: z.ZodRawShape, given: readonly [string, string][]) {
  const values = new Map<string, unknown>();
  for (const [name, text] of given) {
    if (values.has(name)) throw new Refusal('invalid', `${preview(name)}: This is given twice.`);
    const isLiteral =
      LITERAL.test(text) && Object.hasOwn(shape, name) && !z.safeParse(shape[name], text).success;
    values.set(name, isLiteral ? JSON.parse(text) : text);
  }
  return parse(z.object(shape), Object.fromEntries(values));
}

type SentJson = { json: unknown; text: string; digest: string };

/**
 * A body in JSON that `schema` only describes, as its use-case checks it. Any Content-Type will do, such as curl's own:
 * no cookie is read, so another site's form cannot gain by that.
 */
export const uncheckedJson = (
  schema: z.ZodType,
  maxBytes = MAX_BODY_BYTES,
  ifEmpty = '',
): BodyReader<SentJson> => ({
  schema,
  async read(request) {
    const bytes = await readBody(request, maxBytes);
    try {
      const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes) || ifEmpty;
      const digest = sha256(text);
      return { body: { json: JSON.parse(text), text, digest }, digest };
    } catch (error) {
      throw new Refusal('invalid', `The body is not JSON in UTF-8: ${(error as Error).message}`);
    }
  },
});

/** The schema must keep the names of the fields that it is given. */
export const json = <Schema extends z.ZodType>(schema: Schema): BodyReader<z.output<Schema>> => ({
  schema,
  async read(request, caller) {
    const { body, digest } = await uncheckedJson(schema, MAX_BODY_BYTES, '{}').read(request, caller);
    return { body: parse(schema, body.json), digest };
  },
});
