import { isCancel, log, select, text, updateSettings } from '@clack/prompts';
import { type CellLabel, columnTitle, type LabelledRow, labelFor, rowAt, type Table } from '@emend/table';
import { Failure } from './failure';
import { counted, printable, showValue } from './printable';
import type { Terminal } from './terminal';

const TITLE_WIDTH = 24;
/** A longer value is printed whole above the menu, and cut short inside it. */
export const VALUE_WIDTH = 200;
/** The menu's heading, its three actions and its footer. */
const MENU_LINES = 9;
/** What the menu's frame takes from a line, and what wrapping at words may waste. */
const MENU_MARGIN = 25;
const CTRL_D = '\x04';

// Left to readline, Ctrl+D would end the process without a word, and the labels with it.
updateSettings({ aliases: { [CTRL_D]: 'cancel' } });

/** Each column's name, and the same padded to one width. */
export function titlesOf({ header }: Table) {
  const names = header.map((_, column) => shorten(printable(columnTitle(header, column)), TITLE_WIDTH));
  const width = Math.max(...names.map(({ length }) => length));
  return { names, titles: names.map((name) => name.padEnd(width)) };
}

/** Asks a person about one row after another. Every cell counts as right until they say otherwise. */
export function askAtTerminal(table: Table, rowsToLabel: number, terminal: Terminal) {
  const { names, titles } = titlesOf(table);

  return async (row: number, labelsSoFar: readonly LabelledRow[]): Promise<LabelledRow | 'skip' | 'stop'> => {
    const values = rowAt(table, row);
    const cells = values.map((): CellLabel => ({ kind: 'right' }));
    const lines = values.map((value, column) => `${titles[column]}  ${showValue(value)}`);
    // Nobody should vouch for cells that they have not seen.
    if (!fitsInMenu(lines, terminal)) log.message(lines, terminal);
    for (;;) {
      const marked = cells.filter(({ kind }) => kind !== 'right').length;
      const choice = await select<number | 'done' | 'skip' | 'stop'>({
        ...terminal,
        message: `Label ${labelsSoFar.length + 1} of ${rowsToLabel}: row ${row + 1}. Pick any cell that is wrong.`,
        options: [
          { value: 'done', label: marked === 0 ? '✓ Every cell is right' : '✓ The other cells are right' },
          ...values.map((value, column) => ({
            value: column,
            label: `  ${titles[column]}  ${shorten(showValue(value), VALUE_WIDTH)}${showLabel(cells[column])}`,
          })),
          { value: 'skip', label: '→ Skip this row' },
          { value: 'stop', label: '■ Stop, and clean with the rows labelled so far' },
        ],
      });
      if (isCancel(choice)) {
        if (
          await confirmStop(
            'labelling',
            `clean with ${counted(labelsSoFar.length, 'labelled row')}`,
            terminal,
          )
        )
          return 'stop';
      } else if (typeof choice === 'number') {
        cells[choice] =
          (await askAboutCell(names[choice], values[choice], cells[choice], terminal)) ?? cells[choice];
      } else {
        return choice === 'done' ? { row, cells } : choice;
      }
    }
  };
}

/** Whether the menu can show these lines with nothing scrolled away or cut short. */
function fitsInMenu(lines: readonly string[], { output }: Terminal): boolean {
  const width = Math.max(1, (output.columns || 80) - MENU_MARGIN);
  const height = lines.reduce((sum, { length }) => sum + Math.ceil(length / width), MENU_LINES);
  return height <= (output.rows || 24) && lines.every(({ length }) => length <= VALUE_WIDTH);
}

/** Undefined if the person backs out. */
async function askAboutCell(title: string, value: string, label: CellLabel, terminal: Terminal) {
  const kind = await select<CellLabel['kind']>({
    ...terminal,
    message: `${title}: ${shorten(showValue(value), VALUE_WIDTH)}`,
    options: [
      { value: 'corrected', label: 'Wrong: type the right value' },
      { value: 'wrong', label: 'Wrong, but I do not know the right value' },
      { value: 'unsure', label: 'Unsure' },
      { value: 'right', label: 'Right' },
    ],
  });
  if (isCancel(kind)) return undefined;
  if (kind !== 'corrected') return { kind };

  // The editor echoes what it holds, so it holds the escapes, which stand for their characters again after.
  const current = label.kind === 'corrected' ? label.value : value;
  const typed = await text({
    ...terminal,
    message: `The right value for ${title} (Ctrl+U clears it)`,
    initialValue: printable(current),
  });
  return isCancel(typed) ? undefined : labelFor(value, restoreEscaped(typed, current));
}

function restoreEscaped(typed: string, original: string): string {
  return [...new Set(original)]
    .filter((character) => printable(character) !== character)
    .reduce((restored, character) => restored.replaceAll(printable(character), character), typed);
}

/** Esc and Ctrl+C are a slip away, and labels are work. */
export async function confirmStop(doing: string, finishing: string, terminal: Terminal): Promise<boolean> {
  const choice = await select({
    ...terminal,
    message: `Stop ${doing}?`,
    options: [
      { value: 'resume', label: 'No, go on' },
      { value: 'stop', label: `Yes, and ${finishing}` },
      { value: 'quit', label: 'Yes, and quit with no output' },
    ],
  });
  if (isCancel(choice) || choice === 'quit')
    throw new Failure('interrupted', 'Stopped. The output was not written.');
  return choice === 'stop';
}

function showLabel(label: CellLabel): string {
  if (label.kind === 'corrected') return `  → ${shorten(showValue(label.value), VALUE_WIDTH)}`;
  return label.kind === 'right' ? '' : `  ‹${label.kind}›`;
}

export const shorten = (shown: string, width: number) =>
  shown.length > width ? `${shown.slice(0, width - 1)}…` : shown;
