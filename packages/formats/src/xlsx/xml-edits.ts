import type { Element } from './xml';

/** Markup, or bytes, in place of those from `start` up to `end`. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly put: string | Buffer;
}

/** One that is undefined is left out. */
export type Attributes = Record<string, string | number | undefined>;

export function markupOf(tag: string, attributes: Attributes, content = ''): string {
  return content === '' ? `${opening(tag, attributes)}/>` : `${opening(tag, attributes)}>${content}</${tag}>`;
}

function opening(tag: string, attributes: Attributes): string {
  let markup = `<${tag}`;
  for (const name in attributes) {
    const value = attributes[name];
    if (value !== undefined) markup += ` ${name}="${String(value).replaceAll('"', '&quot;')}"`;
  }
  return markup;
}

/** What its children's tags start with. */
export const prefixOf = ({ tag, name }: Element): string => tag.slice(0, -name.length);

export const contentOf = (xml: Buffer, { contentStart, contentEnd }: Element): string =>
  xml.toString('latin1', contentStart, contentEnd);

export const sourceOf = (xml: Buffer, { start, end }: Element): string => xml.toString('latin1', start, end);

export const replacing = ({ start, end }: Element, put: Edit['put'] = ''): Edit => ({ start, end, put });

export const inserting = (start: number, put: string): Edit => ({ start, end: start, put });

export function withAttributes(element: Element, changes: Attributes): Edit {
  const { tag, attributes, start, contentStart, end } = element;
  const put = opening(tag, { ...attributes, ...changes }) + (contentStart === end ? '/>' : '>');
  return { start, end: contentStart, put };
}

/** Edits may not overlap. Insertions at one place keep their order. */
export function edited(xml: Buffer, edits: readonly Edit[]): Buffer {
  const pieces = [];
  let done = 0;
  for (const { start, end, put } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < done) throw new RangeError(`Two edits overlap at byte ${start}`);
    pieces.push(xml.subarray(done, start), typeof put === 'string' ? Buffer.from(put, 'latin1') : put);
    done = end;
  }
  pieces.push(xml.subarray(done));
  return Buffer.concat(pieces);
}
