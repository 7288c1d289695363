import type { Factor } from '@emend/table';
import { counted, quote } from '@emend/text';
import { TYPE_TITLES, type TypeName } from '@emend/values';
import { referenceFactor } from '../../findings/factors';
import type { Claim, ClaimKind } from '../claims/claim';
import type { Lessons } from '../lessons/lessons';
import type { Value } from '../values/value';

interface Case {
  readonly claim: Claim;
  readonly value: Value;
  /** The right value, quoted; and that with the rows that have it. */
  readonly after: string;
  readonly known: string;
  /** The column's type, in small letters, and its house style: "the column’s style, as in “£1.50”". */
  readonly type: string;
  readonly style: string;
}

/** One value of these shows nothing of how another is written. */
const FREE_FORM: readonly TypeName[] = ['url', 'email', 'person', 'firm'];

const alias = (pattern: string, lead: string) => (each: Case) => [pattern, `${lead} ${each.known}`];

/** For each kind, its pattern and its reason. */
const PHRASES: Record<ClaimKind, (each: Case) => string[]> = {
  shift: ({ claim }) => [
    'Move shifted cells back',
    claim.text === undefined
      ? 'The row’s cells are shifted, and this one’s own value is lost'
      : 'The row’s cells are shifted: several fit a column nearby, and not their own',
  ],
  reference: ({ claim, after }) => [
    `Match ${claim.source}`,
    claim.text === undefined
      ? `${claim.source} has other values for this row`
      : `${claim.source} says ${after}`,
  ],
  encoding: () => [
    'Mend characters read in the wrong encoding',
    'Has characters that were read in the wrong encoding',
  ],
  errorValue: ({ value }) => [
    'Clear spreadsheet errors',
    `${quote(value.text)} is a spreadsheet’s error, not a value`,
  ],
  null: ({ value, after }) => [
    `Write “no value” as ${after}`,
    `${quote(value.text)} stands for no value, which this column writes as ${after}`,
  ],
  format: ({ style }) => [`Use ${style}`, `Means the same, in ${style}`],
  guessedFormat: ({ style }) => [
    `Use ${style}, on a guess at what is meant`,
    `The likeliest reading, in ${style}`,
  ],
  taught: ({ claim, after }) => [
    'Write as you corrected it',
    `You corrected ${quote(claim.source)} to ${after}`,
  ],
  renamed: ({ claim, after }) => ['Replace as you did', `You replaced ${quote(claim.source)} with ${after}`],
  variant: alias('Use the usual spelling', 'Differs only in case, accents or punctuation from'),
  wording: alias('Use the usual wording', 'Has the same words as'),
  initials: alias('Match initials and full names', 'One is the initials of the other: this and'),
  abbreviation: alias('Match abbreviations and full names', 'One is short for the other: this and'),
  spelling: alias('Match near spellings', 'Is spelled nearly like'),
  extension: alias('Match longer and shorter names', 'One has all the words of the other: this and'),
  case: () => ['Use the column’s usual case', 'Nearly all of the column is in another case'],
  lineBreak: () => ['Replace stray line breaks', 'Has a carriage return that ends no line'],
  spaces: () => ['Remove stray spaces', 'Has stray or unseen spaces'],
  typo: alias('Fix a typo', 'Typo of'),
  misspelling: ({ after }) => [
    'Fix a misspelt word',
    `Has a word that is not in the dictionary, and may be ${after}`,
  ],
  oddWord: ({ claim }) => ['', `Has a word that is not in the dictionary, and may be ${quote(claim.source)}`],
  unreadable: ({ type }) => ['', `Cannot be read as this column’s type: ${type}`],
};

/** A claim in a data steward's words, and the factor that it owes itself to. */
export function describeClaim({ kept, claims }: Lessons, title: string, value: Value, claim: Claim) {
  const after = quote(claim.text ?? '');
  const count = claim.text === undefined ? 0 : kept.lexicon.countOf(claim.text);
  const [pattern, reason] = PHRASES[claim.kind]({
    claim,
    value,
    after,
    known: count === 0 ? after : `${after}, which ${counted(count, 'row')} ${count === 1 ? 'has' : 'have'}`,
    type: TYPE_TITLES[kept.knowledge.type].toLowerCase(),
    style: `the column’s style${FREE_FORM.includes(kept.knowledge.type) ? '' : `, as in ${quote(claims.format?.example ?? '')}`}`,
  });
  const factor: Factor =
    claim.kind === 'reference'
      ? referenceFactor(claim.source)
      : { role: 'rule', key: `claim:${kept.column}:${claim.kind}`, name: `${title}: ${pattern}` };
  return { pattern, reason, factor };
}
