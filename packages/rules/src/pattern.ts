import { RE2JS, RE2JSSyntaxException } from 're2js';
import { RuleError } from './rule-error';

const LARGEST_PROGRAM = 2000;
/** What any pattern may spend, however little text it is given. A step is one of its instructions, tried at one place. */
const FREE_STEPS = 2_000_000;

function compile(pattern: string): RE2JS {
  try {
    const compiled = RE2JS.compile(pattern);
    if (compiled.programSize() <= LARGEST_PROGRAM) return compiled;
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    if (/\(\?<?[=!]|\\[1-9]/.test(pattern)) {
      throw new RuleError('A pattern cannot look ahead, look behind or refer back to a group.');
    }
    throw new RuleError(`The pattern cannot be read: ${error.getDescription()}.`);
  }
  throw new RuleError('The pattern repeats too much. Use smaller counts.');
}

/**
 * RE2 is linear in the text, but a character may cost nothing or the whole program, and the pattern's size does not
 * say which. Its engines have no limit of their own, so this counts each instruction that they fetch.
 */
function countSteps(compiled: RE2JS, onStep: () => void): void {
  const { prog } = compiled.re2();
  const instructions = prog.inst;
  prog.getInst = (index: number) => {
    onStep();
    return instructions[index];
  };
  prog.inst = new Proxy(instructions, { get: (_, index) => prog.getInst(index) });
}

/** A user's regular expression, with a bound on its work that is the same on any machine. Throws RuleErrors. */
export class Pattern {
  private readonly compiled: RE2JS;
  private stepsLeft = FREE_STEPS;

  constructor(source: string) {
    this.compiled = compile(source);
    countSteps(this.compiled, () => {
      if (--this.stepsLeft >= 0) return;
      throw new RuleError(
        'The pattern is too much work on these values. Use smaller counts, and fewer parts that can match the same text.',
      );
    });
  }

  get groupCount(): number {
    return this.compiled.groupCount();
  }

  /** Whether the whole value matches. RE2 remembers its steps, so most characters take none, and all values share a bound. */
  matches(value: string): boolean {
    this.stepsLeft += 2 * value.length;
    return this.compiled.testExact(value);
  }

  /** The first match and then its groups, within the same bound as `replaceAll`. A group that took no part is empty. */
  firstMatch(value: string): string[] | undefined {
    const matcher = this.matcherFor(value);
    if (!matcher.find()) return undefined;
    return Array.from({ length: this.groupCount + 1 }, (_, group) => matcher.group(group) ?? '');
  }

  private matcherFor(value: string) {
    this.stepsLeft = FREE_STEPS + 20 * value.length;
    return this.compiled.matcher(value);
  }

  /**
   * As in RE2 itself, an empty match right after another is passed over, or `.*` would match a value twice. Finding groups
   * takes steps for every character, so each value has a bound of its own.
   */
  replaceAll(value: string, replace: (...groups: string[]) => string): string {
    const matcher = this.matcherFor(value);
    let lastEnd = -1;
    return matcher.replaceAll((...groups: string[]) => {
      if (matcher.end() === lastEnd) return '';
      lastEnd = matcher.end();
      return replace(...groups);
    });
  }

  /** Each match in turn, with its groups. One that took no part is blank. Each value has a bound of its own. */
  *matchesIn(value: string): Generator<{ start: number; end: number; groups: string[] }> {
    this.stepsLeft = FREE_STEPS + 20 * value.length;
    const matcher = this.compiled.matcher(value);
    while (matcher.find()) {
      const groups = Array.from({ length: this.groupCount }, (_, at) => matcher.group(at + 1) ?? '');
      yield { start: matcher.start(), end: matcher.end(), groups };
    }
  }
}
