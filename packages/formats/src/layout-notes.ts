import { SEPARATORS } from './choices';
import type { Layout } from './layout';
import type { CsvSettings } from './settings';
import { lineSpan, noteOnGuess } from './wording';

const nameOf = (separator: string) =>
  SEPARATORS.find(({ value }) => value === separator)?.label.toLowerCase();

/** What was passed over, and where the file can be read in another way. */
export function notesOnLayout(
  { separator, rival, headerLine, hasRowNames, isHeaderLikeRow }: Layout,
  encoding: string,
  given: Partial<CsvSettings>,
  header: readonly string[],
): string[] {
  const notes = given.encoding === undefined ? noteOnGuess(encoding) : [];
  if (headerLine > 1) {
    const lines = `${headerLine === 2 ? 'line' : 'lines'} ${lineSpan(1, headerLine - 1)}`;
    notes.push(`Passed over ${lines}, above the header on line ${headerLine}.`);
  }
  if (
    given.separator === undefined &&
    separator === ',' &&
    header.length > 1 &&
    header.slice(1).every((name) => /^ \S/.test(name))
  ) {
    notes.push(
      'Each comma in the header has a space after it, which was kept. If it is part of the separator, choose comma and space.',
    );
  }
  const isDetected = given.separator === undefined && given.headerLine === undefined;
  if (isDetected && separator === ',' && headerLine === 2 && /^ \S/.test(header[1] ?? '')) {
    notes.push(
      'If line 1 is the header of one column, whose cells have commas, choose tab as the separator.',
    );
  }
  if (rival) {
    notes.push(
      `Every line can be split at a ${nameOf(separator)} or at a ${nameOf(rival)}, and the ${nameOf(separator)} was taken. If the columns look wrong, choose the separator.`,
    );
  }
  if (hasRowNames) {
    notes.push(
      'The rows have one field more than the header, so the first was read as a column with no name.',
    );
  }
  if (given.headerLine === undefined && isHeaderLikeRow) {
    notes.push(
      `Line ${headerLine} was read as the header, but has numbers as the rows do. If the file has no header, choose header line 0.`,
    );
  }
  // Group headings over the real names leave gaps. A row index leaves only the first name blank.
  const unnamed = header.slice(1).filter((name) => name === '').length;
  if (given.headerLine === undefined && unnamed >= header.length / 2) {
    notes.push(
      `Line ${headerLine} was read as the header, but leaves ${unnamed} of ${header.length} columns unnamed. If the names are below it, choose that header line.`,
    );
  }
  return notes;
}
