import { Pattern } from '@emend/rules';
import { isBlank } from '@emend/table';
import { counted, quote } from '@emend/text';
import { memoWeakly } from '@emend/values';
import { computeCells, type Failed } from '../cells';
import type { StepOf } from '../schema';
import { cellsOf } from '../sheet';
import { exampleSplitter } from '../split-by-example';
import { StepError } from '../step-error';
import type { StepKind } from '../step-kind';
import { quoteAll } from '../words';

type Splitter = (value: string) => string[] | Failed;

const bySeparator =
  (separator: string, width: number): Splitter =>
  (value) => {
    const parts = [];
    let rest = value;
    while (parts.length < width - 1) {
      // People line words up with spaces, so a run of them is one separator.
      if (separator === ' ') rest = rest.trimStart();
      const at = rest.indexOf(separator);
      if (at < 0) break;
      parts.push(rest.slice(0, at).trim());
      rest = rest.slice(at + separator.length);
    }
    parts.push(rest.trim());
    return parts;
  };

const betweenMatches =
  (pattern: Pattern, width: number): Splitter =>
  (value) => {
    const parts = [];
    let from = 0;
    for (const { start, end } of pattern.matchesIn(value)) {
      if (parts.length === width - 1) break;
      if (end === from) continue;
      parts.push(value.slice(from, start).trim());
      from = end;
    }
    return [...parts, value.slice(from).trim()];
  };

const byGroups =
  (pattern: Pattern, mayLose: boolean): Splitter =>
  (value) => {
    const [match] = pattern.matchesIn(value);
    if (!match) return { reason: 'This does not match the pattern.' };
    const rest = `${value.slice(0, match.start)} ${value.slice(match.end)}`.trim();
    if (mayLose || !/[\p{L}\p{N}]/u.test(rest)) return match.groups.map((group) => group.trim());
    return { reason: `The pattern does not cover ${quote(rest)}, which would be lost.` };
  };

function checkWidth(partCount: number, width: number): void {
  if (partCount !== width)
    throw new StepError(
      `This gives ${counted(partCount, 'part')}, so it needs a name for each, and has ${width}.`,
    );
}

function byPattern(source: string, width: number, mayLose: boolean): Splitter {
  const pattern = new Pattern(source);
  if (pattern.groupCount === 0) return betweenMatches(pattern, width);
  checkWidth(pattern.groupCount, width);
  return byGroups(pattern, mayLose);
}

const splitterOf = memoWeakly(({ by, into, keepsSource }: StepOf<'split'>): Splitter => {
  if (by.kind === 'separator') return bySeparator(by.separator, into.length);
  if (by.kind === 'pattern') return byPattern(by.pattern, into.length, keepsSource);
  checkWidth(by.parts.length, into.length);
  return exampleSplitter(by, keepsSource);
});

function describeBy({ by }: StepOf<'split'>): string {
  if (by.kind === 'example') return 'by example';
  return by.kind === 'pattern' ? `by the pattern ${quote(by.pattern)}` : `at ${quote(by.separator)}`;
}

/** Parts lose the spaces at their ends. If the source goes, a value that is not split goes whole into the first column. */
export const split: StepKind<'split'> = {
  describe: (step) => `Split ${quote(step.column)} ${describeBy(step)} into ${quoteAll(step.into)}`,
  mapColumns: ({ column }, rename) => ({ column: rename(column) }),
  change: ({ column, into, keepsSource }) => ({
    adds: into,
    after: [column],
    removes: keepsSource ? [] : [column],
  }),
  apply(step, sheet, plan) {
    const inputs = cellsOf(sheet, [step.column]);
    const splitter = splitterOf(step);
    return computeCells(plan, {
      inputs,
      width: step.into.length,
      kept: step.keepsSource ? undefined : inputs[0],
      compute: (values) => (isBlank(values[0]) ? '' : splitter(values[0])),
    });
  },
};
