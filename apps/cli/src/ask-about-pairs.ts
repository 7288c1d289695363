import { isCancel, log, select } from '@clack/prompts';
import type { PairAnswer, RowPair } from '@emend/engine';
import { rowAt, type Table } from '@emend/table';
import { confirmStop, titlesOf } from './ask-at-terminal';
import { counted, showValue } from './printable';
import type { Terminal } from './terminal';

type Reply = PairAnswer['verdict'] | 'stop';

/** Asks a person whether two rows are one thing. Values that differ are shown one above the other. */
export function askAboutPairs(table: Table, count: number, terminal: Terminal) {
  const { titles } = titlesOf(table);
  return async (rows: RowPair, answersSoFar: readonly PairAnswer[]): Promise<Reply> => {
    const [first, second] = rows.map((row) => rowAt(table, row));
    const lines = titles.flatMap((title, column) =>
      first[column] === second[column]
        ? `${title}  = ${showValue(first[column])}`
        : [
            `${title}  ┌ ${showValue(first[column])}`,
            `${' '.repeat(title.length)}  └ ${showValue(second[column])}`,
          ],
    );
    log.message(lines, terminal);
    for (;;) {
      const reply = await select<Reply>({
        ...terminal,
        message: `Pair ${answersSoFar.length + 1} of ${count}: are rows ${rows[0] + 1} and ${rows[1] + 1} one thing?`,
        options: [
          { value: 'same', label: 'The same' },
          { value: 'different', label: 'Different' },
          { value: 'unsure', label: 'Unsure' },
          { value: 'stop', label: '■ Stop, and finish with the answers so far' },
        ],
      });
      if (!isCancel(reply)) return reply;
      if (await confirmStop('labelling', `finish with ${counted(answersSoFar.length, 'answer')}`, terminal))
        return 'stop';
    }
  };
}
