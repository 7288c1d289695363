import { figure } from '@emend/text/words';
import clsx from 'clsx';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import { Button } from '@/ui/button';
import { CellText } from '@/ui/cell/cell-text';
import { changeSides } from '@/ui/cell/change';
import { AnswerButton, Meanwhile, Question } from '@/ui/question';
import { Table } from '@/ui/table';
import type { Duplicates } from './use-duplicates';

export type ShownRows = Duplicates['groups'][number];

const STANDING = { same: 'linked', different: 'kept apart', unsure: 'left undecided' };

interface Props {
  rows: ShownRows;
  /** What has been said of them. */
  answer: Duplicates['answer'];
  /** Undefined while the next pair is loading. */
  held?: { seen: Duplicates['answer'] };
  onNext: () => void;
}

/** Two rows side by side, with what differs marked. */
export function PairQuestion({ rows: [left, right], answer: standing, held, onNext }: Props) {
  const { columns } = useTableState();
  const { write, isPending } = useWrite('answerPair');
  const isOvertaken = held && held.seen !== standing && !isPending;
  const button = (answer: keyof typeof STANDING) => ({
    async onAnswer() {
      // Unsure says nothing new of a pair that has an answer.
      const isKnown = standing !== null && (answer === standing || answer === 'unsure');
      const isDone = isKnown || (await write({ rows: [left.row, right.row], answer, seen: standing }));
      if (isDone) onNext();
      return isDone;
    },
  });
  const pairs = columns.map(({ title }, position) => {
    const [a, b] = [left.values[position], right.values[position]];
    const plain = { before: <CellText value={a} />, after: <CellText value={b} /> };
    return { title, isSame: a === b, ...(a && b && a !== b ? changeSides(a, b) : plain) };
  });
  return (
    <section aria-label="Pair" className="rounded-lg border">
      <div className="flex flex-wrap items-center gap-2 border-b px-4 py-3">
        <h3 className="mr-auto font-semibold text-base">Are these the same record?</h3>
        {isOvertaken ? (
          <Button hotkey="u" onClick={onNext}>
            Next pair
          </Button>
        ) : (
          <Question id={held && `${left.row}/${right.row}`}>
            <AnswerButton look="quiet" hotkey="u" {...button('unsure')}>
              Unsure
            </AnswerButton>
            <AnswerButton hotkey="n" {...button('different')}>
              Different
            </AnswerButton>
            <AnswerButton look="primary" hotkey="y" {...button('same')}>
              Same
            </AnswerButton>
          </Question>
        )}
      </div>
      <div className="*:border-t-0 *:px-4">
        {' '}
        {isOvertaken ? (
          <Meanwhile
            text={
              standing
                ? `Somebody has answered meanwhile: these rows are ${STANDING[standing]}.`
                : 'The answer on these rows has been undone meanwhile.'
            }
          />
        ) : (
          held?.seen && <Meanwhile text={`These rows have already been ${STANDING[held.seen]}.`} />
        )}
      </div>
      <Table
        keepsColumns
        className="wrap-anywhere table-fixed [&_:is(del,ins)]:bg-warn-soft [&_:is(del,ins)]:text-warn [&_tr:last-child_td]:border-b-0"
        rows={pairs}
        rowProps={({ isSame }) => ({ className: clsx('align-top', isSame && 'text-muted') })}
        columns={[
          { title: 'Column', className: 'w-1/5 pl-4! text-muted', text: ({ title }) => title },
          { title: `Row ${figure(left.row + 1)}`, cell: ({ before }) => before },
          { title: `Row ${figure(right.row + 1)}`, cell: ({ after }) => after },
        ]}
      />
    </section>
  );
}
