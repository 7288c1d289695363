import { CASES, counted, exactRule, quote } from '@emend/text';
import { type Fix, FixError, type FixOf } from './fix';
import { rulesFitting } from './learn';
import { describeReplace, lengthGuard, replacerOf } from './replace';

export interface Rewriter {
  /** In plain words, as an order. */
  readonly title: string;
  /** The value itself where the fix has nothing to change. Throws a FixError past a limit. */
  readonly apply: (value: string) => string;
  /** For a fix that does several things: which of them gave this value. */
  readonly titleFor?: (after: string) => string;
}

// White space, and the spaces that have no width. The joiners are left, as some scripts and emoji need them.
const SPACE = '\\s\\u0085\\u200b\\u2060';
const BETWEEN_SPACES = new RegExp(`[^${SPACE}](?:.*[^${SPACE}])?`, 's');
const NO_WIDTH = /[\u200b\u2060\ufeff]/g;
const RUN_OF_SPACES = new RegExp(`[${SPACE}]+`, 'g');

const trim = (value: string) => BETWEEN_SPACES.exec(value)?.[0] ?? '';

const SPACES = {
  ends: { title: 'Remove spaces at the ends', apply: trim },
  everywhere: {
    title: 'Tidy the spaces',
    apply: (value: string) => trim(value).replace(NO_WIDTH, '').replace(RUN_OF_SPACES, ' '),
  },
};

/** The list with some items rewritten, and its other items, spaces and separators as they were. */
function rewriteItems(list: string, separator: string, kept: ReadonlyMap<string, string>): string {
  const guard = lengthGuard(list);
  const pieces = list.split(separator).map((piece) => {
    const item = piece.trim();
    const to = item === '' ? undefined : kept.get(item);
    if (to === undefined) return piece;
    // An item that becomes a blank takes a separator with it.
    return to === '' ? undefined : piece.replace(item, () => guard(item, to));
  });
  const rewritten = pieces.filter((piece) => piece !== undefined).join(separator);
  return pieces[0] === undefined ? rewritten.trimStart() : rewritten;
}

function merger({ merges, separator }: FixOf<'merge'>): Rewriter {
  const kept = new Map(merges.flatMap(({ from, to }) => from.map((spelling) => [spelling, to])));
  const titleFor = (after: string) => `Merge spellings into ${quote(after)}`;
  const title =
    merges.length === 1 ? titleFor(merges[0].to) : `Merge ${counted(merges.length, 'group')} of spellings`;
  if (separator === undefined) return { title, apply: (value) => kept.get(value) ?? value, titleFor };
  return {
    title: `${title}, in lists split at ${quote(separator)}`,
    apply: (list) => rewriteItems(list, separator, kept),
  };
}

/** Throws a FixError if the fix cannot run. */
export function rewriterOf(fix: Fix): Rewriter {
  switch (fix.kind) {
    case 'identical': {
      const { title, apply } = exactRule(fix.from, fix.to);
      return { title, apply: (value) => apply(value) ?? value };
    }
    case 'replace':
      return { title: describeReplace(fix), apply: replacerOf(fix) };
    case 'spaces':
      return SPACES[fix.where];
    case 'case':
      return CASES[fix.to];
    case 'merge':
      return merger(fix);
    case 'example': {
      const rule = rulesFitting(fix.examples).find(({ key }) => key === fix.rule);
      if (!rule) throw new FixError('That rule does not fit these examples.');
      return rule;
    }
  }
}
