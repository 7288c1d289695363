import { isCancel, log, select } from '@clack/prompts';
import { type FindingList, groupBy, type Proposal, rowAt, type Table, valueAt } from '@emend/table';
import { sureness } from '@emend/text/words';
import { confirmStop, shorten, titlesOf, VALUE_WIDTH } from './ask-at-terminal';
import { counted, printable, showValue } from './printable';
import { type Run, suggestionsIn } from './run';
import type { Terminal } from './terminal';

/** A column's suggestions of one kind, in row order. */
interface Pattern {
  readonly column: number;
  readonly suggestions: FindingList<Proposal>;
}

const EXAMPLES = 3;
/** The examples are picked from so many different changes. */
const MOST_CHANGES = 100_000;
const CONTEXT_WIDTH = 40;
/** What the frame and a separator take from a line. */
const CONTEXT_MARGIN = 7;
const STOP = { value: 'stop', label: '■ Stop, and write the file' } as const;

/** Largest first. */
function patternsOf(run: Run): Pattern[] {
  return run.findings
    .flatMap((_, column) => {
      const all = suggestionsIn(run, column);
      return Array.from(
        groupBy(all.rows.keys(), (place) => all.kindAt(place).pattern).values(),
        (places) => ({
          column,
          suggestions: all.select(Uint32Array.from(places)),
        }),
      );
    })
    .sort((a, b) => b.suggestions.length - a.suggestions.length);
}

/** Asks a person about the suggestions. In the run that it gives, those that they accepted are written too. */
export async function reviewAtTerminal(table: Table, run: Run, terminal: Terminal): Promise<Run> {
  const review = new Review(table, run, terminal);
  const patterns = patternsOf(run);
  for (const [index, pattern] of patterns.entries()) {
    if ((await review.askAboutPattern(pattern, `Pattern ${index + 1} of ${patterns.length}`)) === 'stop')
      break;
  }
  return { ...run, written: review.written };
}

/** Skipping comes first in every menu, so that an Enter too many changes nothing. */
class Review {
  readonly written: Uint8Array[];
  private acceptedCount = 0;
  private readonly names: string[];

  constructor(
    private readonly table: Table,
    private readonly run: Run,
    private readonly terminal: Terminal,
  ) {
    this.written = run.written.map((marks) => marks.slice());
    this.names = titlesOf(table).names;
  }

  async askAboutPattern(pattern: Pattern, place: string): Promise<'stop' | undefined> {
    const { column, suggestions } = pattern;
    const [first, count] = [suggestions.at(0), suggestions.length];
    const confidence = suggestions.confidences.reduce((sum, confidence) => sum + confidence, 0) / count;
    const lines = [
      `${this.names[column]}: ${printable(first.pattern)}`,
      `${counted(count, 'suggestion')}, ${sureness(confidence)} sure. ${first.isTidying ? 'Same meaning, tidier.' : 'A different value.'}`,
      ...this.examplesOf(pattern).flatMap((example) => this.showChange(column, example)),
      ...(count === 1 ? this.showRow(column, first.row) : []),
    ];
    log.message(lines, this.terminal);
    const choice = await this.choose(`${place}: write ${count === 1 ? 'this' : `these ${count}`}?`, [
      { value: 'skip', label: 'Skip' },
      { value: 'accept', label: count === 1 ? 'Accept' : `Accept all ${count}` },
      ...(count === 1 ? [] : [{ value: 'cells', label: 'Go through them cell by cell' }]),
    ]);
    if (choice === 'accept') for (const row of suggestions.rows) this.accept(column, row);
    if (choice === 'cells') return this.askAboutCells(pattern);
    return choice === 'stop' ? choice : undefined;
  }

  private async askAboutCells({ column, suggestions }: Pattern): Promise<'stop' | undefined> {
    for (const index of suggestions.rows.keys()) {
      const suggestion = suggestions.at(index);
      log.message(
        [...this.showChange(column, suggestion), ...this.showRow(column, suggestion.row)],
        this.terminal,
      );
      const choice = await this.choose(`Cell ${index + 1} of ${suggestions.length}: write this?`, [
        { value: 'skip', label: 'Skip' },
        { value: 'accept', label: 'Accept' },
        { value: 'next', label: '→ Skip the rest of this pattern' },
      ]);
      if (choice === 'accept') this.accept(column, suggestion.row);
      if (choice === 'next') break;
      if (choice === 'stop') return choice;
    }
    return undefined;
  }

  private accept(column: number, row: number): void {
    this.written[column][this.run.findings[column].proposals.placeOf(row)] = 1;
    this.acceptedCount++;
  }

  private async choose(message: string, options: { value: string; label: string }[]): Promise<string> {
    for (;;) {
      const choice = await select({ ...this.terminal, message, options: [...options, STOP] });
      if (!isCancel(choice)) return choice;
      const finishing = `write the file with ${counted(this.acceptedCount, 'accepted suggestion')}`;
      if (await confirmStop('reviewing', finishing, this.terminal)) return 'stop';
    }
  }

  /** Different changes, from the surest to the least sure. */
  private examplesOf({ column, suggestions }: Pattern): Proposal[] {
    const { rows, confidences, length } = suggestions;
    const changes = new Map<string, number>();
    for (let place = 0; place < length && changes.size < MOST_CHANGES; place++) {
      const change = `${this.table.columns[column].codes[rows[place]]} ${suggestions.afterAt(place)}`;
      if (!changes.has(change)) changes.set(change, place);
    }
    const ranked = [...(length <= EXAMPLES ? rows.keys() : changes.values())].sort(
      (a, b) => confidences[b] - confidences[a],
    );
    const shown =
      ranked.length <= EXAMPLES
        ? ranked
        : [ranked[0], ranked[Math.floor(ranked.length / 2)], ranked[ranked.length - 1]];
    return shown.map((place) => suggestions.at(place));
  }

  private showChange(column: number, { row, after, confidence, reason }: Proposal): string[] {
    const [from, to] = [valueAt(this.table.columns[column], row), after].map((value) =>
      shorten(showValue(value), VALUE_WIDTH),
    );
    return [`  Row ${row + 1}: ${from} → ${to}  (${sureness(confidence)})`, `    ${printable(reason)}`];
  }

  /** The row's other cells, as many to a line as fit. */
  private showRow(skipped: number, row: number): string[] {
    const cells = rowAt(this.table, row).map(
      (value, column) => `${this.names[column]}: ${shorten(showValue(value), CONTEXT_WIDTH)}`,
    );
    const width = (this.terminal.output.columns || 80) - CONTEXT_MARGIN;
    const lines: string[] = [];
    for (const cell of cells.toSpliced(skipped, 1)) {
      const last = lines.length - 1;
      if (last >= 0 && lines[last].length + cell.length <= width) lines[last] += ` · ${cell}`;
      else lines.push(`    ${cell}`);
    }
    return lines;
  }
}
