import { Pattern, RuleError } from '@emend/rules';
import { figure, literalPattern, quote } from '@emend/text';
import { FixError, type FixOf, MAX_VALUE_LENGTH } from './fix';

type Replace = FixOf<'replace'>;

const REFERENCE = /\$([$&1-9])/g;

export function describeReplace({ find, replacement, isPattern, matchesCase, isWholeCell }: Replace): string {
  const found = `${isPattern ? 'the pattern ' : ''}${quote(find)}`;
  return [
    replacement === '' ? `Remove ${found}` : `Replace ${found} with ${quote(replacement)}`,
    ...(isWholeCell ? ['where it is the whole cell'] : []),
    ...(matchesCase ? ['matching case'] : []),
  ].join(', ');
}

/** Fails once the pieces written into one value make it too long, before they are joined. */
export function lengthGuard(value: string) {
  let length = value.length;
  return (found: string, written: string) => {
    length += written.length - found.length;
    if (length <= Math.max(value.length, MAX_VALUE_LENGTH)) return written;
    throw new FixError(`This would make a value longer than ${figure(MAX_VALUE_LENGTH)} characters.`);
  };
}

/** Plain text cannot backtrack, so it gets the built-in engine, which is many times faster. */
function plainReplacer({ find, replacement, matchesCase, isWholeCell }: Replace) {
  const literal = literalPattern(find);
  const pattern = new RegExp(isWholeCell ? `^${literal}$` : literal, matchesCase ? 'gu' : 'giu');
  return (value: string) => {
    const guard = lengthGuard(value);
    return value.replace(pattern, (found) => guard(found, replacement));
  };
}

/** The same message, as a fix's. */
function asFix<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof RuleError ? new FixError(error.message) : error;
  }
}

function compile({ find, matchesCase, isWholeCell }: Replace): Pattern {
  // Alone first, or the brackets around it could complete an unbalanced one.
  new Pattern(find);
  return new Pattern((matchesCase ? '' : '(?i)') + (isWholeCell ? `^(?:${find})$` : find));
}

function patternReplacer(fix: Replace) {
  const pattern = asFix(() => compile(fix));
  for (const [reference, name] of fix.replacement.matchAll(REFERENCE)) {
    if (Number(name) > pattern.groupCount) {
      throw new FixError(`The pattern has no group for ${reference}. Write $$ for a dollar sign.`);
    }
  }
  return (value: string) => {
    const guard = lengthGuard(value);
    const write = (...groups: string[]) => {
      const written = fix.replacement.replace(REFERENCE, (_, name) =>
        name === '$' ? name : (groups[name === '&' ? 0 : Number(name)] ?? ''),
      );
      return guard(groups[0], written);
    };
    return asFix(() => pattern.replaceAll(value, write));
  };
}

export function replacerOf(fix: Replace): (value: string) => string {
  if (fix.find === '' && !fix.isWholeCell) throw new FixError('Type the text to find.');
  return fix.isPattern ? patternReplacer(fix) : plainReplacer(fix);
}
