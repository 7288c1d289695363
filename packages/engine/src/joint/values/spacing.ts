import type { Texts } from '@emend/table';
import { tidySpaces } from '@emend/text';

const MAX_VALUES_READ = 300;
const WIDE_SPACE = '\u3000';
const INDENT = /^( {2,}|\t+)(?=\S)/;
/** Of a column's values, for their indents to show a hierarchy. */
const MIN_INDENTED = 0.25;
/** French puts a space that does not break before these marks, and after «. */
const TYPOGRAPHIC = /([\u00a0\u202f](?=[:;!?»%€])|(?<=«)[\u00a0\u202f])/;

/** The spaces that a column has on purpose. */
export class Spacing {
  private readonly hasIndents: boolean;
  /** Japanese names are parted by a wide space. */
  private readonly gap: string;

  constructor(texts: Texts) {
    const stride = Math.ceil(texts.length / MAX_VALUES_READ);
    const depths = new Set<number>();
    let [read, indented, wide, plain] = [0, 0, 0, 0];
    for (let code = 0; code < texts.length; code += stride) {
      const text = texts.at(code);
      const depth = INDENT.exec(text)?.[0].length ?? 0;
      depths.add(depth);
      read++;
      if (depth > 0) indented++;
      if (text.trim().includes(WIDE_SPACE)) wide++;
      else if (text.trim().includes(' ')) plain++;
    }
    this.hasIndents = indented >= MIN_INDENTED * read && depths.size > 1;
    this.gap = wide > plain ? WIDE_SPACE : ' ';
  }

  /** Without its stray spaces, and with its meant ones. */
  tidy(text: string): string {
    const bare = tidySpaces(text);
    if (bare === text && this.gap === ' ') return text;
    const indent = (this.hasIndents && INDENT.exec(text)?.[0]) || '';
    // Within several lines, spaces may be layout.
    if (bare.includes('\n')) return indent + text.trim();
    const parts = text
      .trim()
      .split(TYPOGRAPHIC)
      .map((part, at) => (at % 2 ? part : tidySpaces(part)));
    return indent + parts.join('').replaceAll(' ', this.gap);
  }
}
