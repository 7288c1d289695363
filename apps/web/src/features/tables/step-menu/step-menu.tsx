import { ChevronDown } from 'lucide-react';
import { createContext, use } from 'react';
import { Menu, MenuItem, Submenu } from '@/ui/menu';
import { STEP_TITLES, type StepKind, type StepRequest } from './step-request';

export const OpenStep = createContext<((request: StepRequest) => void) | null>(null);

/** Opens a step's dialog. Null outside the grid, in a past version, or without the role. */
export const useOpenStep = () => use(OpenStep);

type Place = Omit<StepRequest, 'kind'>;

const GROUPS: Record<string, StepKind[]> = {
  Column: ['rename', 'reorder', 'duplicate', 'removeColumns'],
  Transform: ['split', 'merge', 'convert', 'fillDown', 'lookUp', 'formula'],
  Rows: ['splitRows', 'joinRows', 'mergeRows', 'addRow', 'removeRows'],
};

function Items({ kinds, ...place }: Place & { kinds: StepKind[] }) {
  const open = useOpenStep();
  return kinds.map((kind) => (
    <MenuItem key={kind} onClick={() => open?.({ kind, ...place })}>
      {STEP_TITLES[kind]}…
    </MenuItem>
  ));
}

/** For a column's menu. */
export function StepSubmenus(place: Place) {
  return (
    useOpenStep() &&
    Object.entries(GROUPS).map(([title, kinds]) => (
      <Submenu key={title} title={title}>
        <Items kinds={kinds} {...place} />
      </Submenu>
    ))
  );
}

/** For the corner above the rows' numbers. */
export function RowsMenu(place: Place) {
  return (
    useOpenStep() && (
      <Menu label="Menu of rows" look="quiet" className="size-6! px-0!" trigger={<ChevronDown />}>
        <Items kinds={['addRow', 'removeRows', 'mergeRows']} {...place} />
      </Menu>
    )
  );
}
