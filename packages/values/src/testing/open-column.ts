import { type ColumnFormat, openFormat } from '../column-format';
import { inferType } from '../infer-type';
import { type Sample, sampleOf } from '../sample';
import type { TypeName } from '../settings';

export interface ColumnOptions {
  readonly header?: string;
  /** Each labelled cell's right value, under what it held. */
  readonly labels?: Readonly<Record<string, string>>;
  readonly type?: TypeName;
  readonly example?: string;
}

export function sampleOfTexts(texts: readonly string[], header = ''): Sample {
  const values = [...new Set(texts)];
  return sampleOf(header, { values, codes: Uint32Array.from(texts, (text) => values.indexOf(text)) });
}

export async function openColumn(
  texts: readonly string[],
  options: ColumnOptions = {},
): Promise<ColumnFormat> {
  const sample = sampleOfTexts(texts, options.header);
  const type = options.type ?? (await inferType(sample));
  const find = await openFormat(type, sample, options.example);
  const format = find(Object.entries(options.labels ?? {}).map(([value, truth]) => ({ value, truth })));
  if (!format) throw new Error(`A column of type ${type} has no format.`);
  return format;
}

/** A text in the house style, with " ?" after it if the change is too doubtful to write, or null if it cannot be read. */
export function verdictOn(format: ColumnFormat, text: string): string | null {
  const restyled = format.restyle(text);
  if (!restyled) return null;
  return restyled.text !== text && restyled.doubt > 0.1 ? `${restyled.text} ?` : restyled.text;
}
