import { type ReactNode, useState } from 'react';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { Meanwhile, Question } from '@/ui/question';

type Cell = Output<'getCell'>;

/** Changes whenever anybody decides or undoes something about the cell. */
const standingOf = ({ history }: Cell) =>
  history.map(({ version, isUndone }) => `${version}/${isUndone}`).join();

/** Makes a question of a cell. In the grid, its proposal stays on screen when a run ends, as it does in Review. */
export function CellQuestion({
  cell,
  isCurrent,
  isInGrid,
  children,
}: {
  cell: Cell;
  /** False while it stands in for the next cell. */
  isCurrent: boolean;
  isInGrid: boolean;
  children: (shown: Cell) => ReactNode;
}) {
  const [held, hold] = useState(cell);
  const isOutdated =
    isInGrid &&
    held.proposal !== null &&
    held.proposal.after !== cell.proposal?.after &&
    standingOf(held) === standingOf(cell);
  if (held !== cell && !isOutdated) hold(cell);
  const shown = isOutdated ? { ...cell, proposal: held.proposal, runId: held.runId } : cell;
  return (
    <Question isPicked id={isCurrent ? `${standingOf(cell)}/${shown.proposal?.after}` : undefined}>
      {children(shown)}
      {isOutdated && (
        <div className="sticky bottom-0">
          <Meanwhile text="Emend no longer proposes this.">
            <Button small onClick={() => hold(cell)}>
              Show the latest
            </Button>
          </Meanwhile>
        </div>
      )}
    </Question>
  );
}
