import type { DecisionKind } from '../generated/client';

/** A decision on a cell that has not been undone. */
export interface LiveDecision {
  readonly kind: DecisionKind;
  readonly value: string;
}

export interface CellState {
  readonly value: string;
  /** What people last said of `value`: that it is the right one, or that it is wrong. */
  readonly verdict?: 'right' | 'wrong';
  /** The proposals that were turned down. */
  readonly rejected: readonly string[];
}

/**
 * A cell's state, from its imported value and its live decisions in order. Undoing leaves a decision out
 * rather than restoring what it replaced: after x→y and y→z, undoing both in either order gives x.
 */
export function replayCell(imported: string, decisions: readonly LiveDecision[]): CellState {
  let state: CellState = { value: imported, rejected: [] };
  for (const { kind, value } of decisions) {
    if (kind === 'applied') state = { ...state, value, verdict: 'right' };
    else if (kind === 'rejected') state = { ...state, rejected: [...state.rejected, value] };
    // A verdict is about one value, and lapses if the write that put it there is undone.
    else if (value === state.value) state = { ...state, verdict: kind === 'confirmed' ? 'right' : 'wrong' };
  }
  return state;
}
