import { counted, figure, listed } from '@emend/text/words';
import { CheckCheck } from 'lucide-react';
import { useWrite } from '@/features/tables/table/use-write';
import type { Input, Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { Change } from '@/ui/cell/change';
import { ConfirmDialog } from '@/ui/form-dialog';
import { Scroller } from '@/ui/scroller';
import { Notice } from '@/ui/states';
import { Table } from '@/ui/table';

type PatternListing = Output<'listPatterns'>;
/** A listing that leaves out the unticked cells, and which those are. */
export type Accepting = PatternListing & Pick<Input<'listPatterns'>, 'except'>;
type Tidyings = PatternListing['sureTidyings'];

const unprotected = (columns: Tidyings) => columns.filter(({ isProtected }) => !isProtected);
const cellsIn = (columns: Tidyings) => columns.reduce((sum, { cellCount }) => sum + cellCount, 0);

export function AcceptTidyingsButton({ listing, onClick }: { listing: PatternListing; onClick: () => void }) {
  return (
    unprotected(listing.sureTidyings).length > 0 && (
      <div className="px-4 pb-2">
        <Button hotkey="a" className="w-full" onClick={onClick}>
          <CheckCheck />
          Accept all that are sure…
        </Button>
      </div>
    )
  );
}

/** `listing` is as it was when the dialog opened, so what is accepted is what it says, whatever runs land meanwhile. */
export function AcceptTidyingsDialog({ listing, onClose }: { listing: Accepting; onClose: () => void }) {
  const { runId, version, sureTidyings, except } = listing;
  const { write } = useWrite('acceptTidyings', { once: true });
  const columns = unprotected(sureTidyings);
  const left = sureTidyings.filter(({ isProtected }) => isProtected);
  async function accept() {
    // If it is refused, what the dialog says is out of date.
    await write({ runId, basedOn: version, except });
    onClose();
  }
  return (
    <ConfirmDialog
      title="Accept all sure tidyings"
      action={`Accept ${figure(cellsIn(columns))}`}
      focusAction
      onSubmit={accept}
      onClose={onClose}
    >
      <p>
        {counted(cellsIn(columns), 'cell')} in {counted(columns.length, 'column')} will be written more
        tidily, with the same meaning. Cells that you have unticked stay open. One undo takes it all back.
      </p>
      <Scroller className="max-h-[46vh]">
        <Table
          keepsColumns
          label="Sure tidyings"
          className="[&_td]:align-top"
          rows={columns}
          columns={[
            { title: 'Column', className: 'max-w-36 font-medium', text: ({ columnTitle }) => columnTitle },
            {
              title: 'For example',
              className: 'w-full',
              cell: ({ example }) => (
                <div className="line-clamp-2">
                  <Change {...example} />
                </div>
              ),
            },
            { title: 'Cells', figure: ({ cellCount }) => cellCount },
          ]}
        />
      </Scroller>
      {left.length > 0 && (
        <Notice tone="info">
          Left out as protected: {counted(cellsIn(left), 'cell')} in{' '}
          {listed(left.map(({ columnTitle }) => columnTitle))}. Accept those one at a time.
        </Notice>
      )}
    </ConfirmDialog>
  );
}
