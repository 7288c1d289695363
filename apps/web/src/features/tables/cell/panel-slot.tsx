'use client';

import { type ComponentType, createContext, type ReactNode, use } from 'react';
import type { CellAddress } from './use-cell';

export interface CellPanelProps {
  address: CellAddress;
  /** Outside the grid the screen's own buttons decide, and the panel shows the row, which is not on screen. */
  place: 'grid' | 'review' | 'task';
  onLeave?: () => void;
  /** The grid edits in the cell itself. `typed` is what stands there meanwhile. While the cursor's row loads, `address` is an earlier one. */
  grid?: { typed?: string; isRowLoading: boolean; onEdit: () => void };
}

const PanelContext = createContext<ComponentType<CellPanelProps> | null>(null);

/** The panel beside a cell draws on every floor, so a route hands it down to the screens that show it. */
export function CellPanelProvider(props: { panel: ComponentType<CellPanelProps>; children: ReactNode }) {
  return <PanelContext value={props.panel}>{props.children}</PanelContext>;
}

export function CellPanelSlot(props: CellPanelProps) {
  const Panel = use(PanelContext);
  if (!Panel) throw new Error('This route needs a CellPanelProvider');
  return <Panel {...props} />;
}
