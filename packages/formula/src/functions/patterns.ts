import { FixError, rewriterOf } from '@emend/fixes';
import { Pattern, RuleError } from '@emend/rules';
import { FormulaError, fail } from '../errors';
import { asText, asWhole, shown, type Value } from '../values';
import { type Argument, eager, type FormulaFunction, literalOf } from './definition';

function refusing<Result>(work: () => Result, refuse: (message: string) => never): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof RuleError || error instanceof FixError) refuse(error.message);
    throw error;
  }
}

const checked = <Result>(argument: Argument, work: () => Result) =>
  refusing(work, (message) => {
    throw new FormulaError(message, argument);
  });

const patternOf = (argument: Argument) =>
  checked(argument, () => new Pattern(literalOf(argument, 'the pattern')));

const groupsIn = (text: Value, pattern: Pattern) => refusing(() => pattern.firstMatch(asText(text)), fail);

export const PATTERNS: FormulaFunction[] = [
  {
    name: 'REGEXTEST',
    takes: ['text', 'pattern'],
    help: 'Whether a pattern matches anywhere in a text.',
    example: ['REGEXTEST("AB-123", "^[A-Z]+-\\d+$")', 'TRUE'],
    compile: (text, source) => {
      const pattern = patternOf(source);
      return eager((value) => groupsIn(value, pattern) !== undefined)(text);
    },
  },
  {
    name: 'REGEXEXTRACT',
    takes: ['text', 'pattern', 'group?'],
    help: 'The first match, or one of its groups. It fails if there is none.',
    example: ['REGEXEXTRACT("Oak (1987)", "\\((\\d+)\\)", 1)', '1987'],
    compile: (text, source, ...rest) => {
      const pattern = patternOf(source);
      return eager((value, group = '0') => {
        const groups = groupsIn(value, pattern);
        if (!groups) return value === '' ? '' : fail(`${shown(value)} does not match the pattern.`);
        return groups[asWhole(group, 0)] ?? fail(`The pattern has no group ${asText(group)}.`);
      })(text, ...rest);
    },
  },
  {
    name: 'REGEXREPLACE',
    takes: ['text', 'pattern', 'replacement'],
    help: 'Replaces every match. In the replacement, $1 to $9 are groups.',
    example: ['REGEXREPLACE("Oak, Red", "(.+), (.+)", "$2 $1")', 'Red Oak'],
    compile: (text, source, replacement) => {
      patternOf(source);
      const { apply } = checked(replacement, () =>
        rewriterOf({
          kind: 'replace',
          find: literalOf(source, 'the pattern'),
          replacement: literalOf(replacement, 'the replacement'),
          isPattern: true,
          matchesCase: true,
          isWholeCell: false,
        }),
      );
      return eager((value) => refusing(() => apply(asText(value)), fail))(text);
    },
  },
];
