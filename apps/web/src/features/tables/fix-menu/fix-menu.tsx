import { Wand } from 'lucide-react';
import { createContext, use } from 'react';
import { Menu, MenuItem, Submenu } from '@/ui/menu';
import { FIX_TITLES, type FixRequest } from './fix-request';

export const OpenFix = createContext<((request: FixRequest) => void) | null>(null);

/** Opens a fix's dialog. Null where nothing can be fixed: outside the grid, in a past version, or without the role. */
export const useBulkFix = () => use(OpenFix);

function FixMenuItems(place: Pick<FixRequest, 'columnId' | 'mayChooseColumn'>) {
  const open = useBulkFix();
  return (
    open &&
    (['replace', 'spaces', 'case', 'style', 'merge', 'example'] as const).map((kind) => (
      <MenuItem key={kind} onClick={() => open({ kind, ...place })}>
        {FIX_TITLES[kind]}…
      </MenuItem>
    ))
  );
}

/** For a column's menu. */
export const FixSubmenu = ({ columnId }: { columnId: number }) =>
  useBulkFix() && (
    <Submenu title="Fix in bulk">
      <FixMenuItems columnId={columnId} />
    </Submenu>
  );

/** For the toolbar, starting at the column that the cursor is in. */
export function FixMenu({ columnId }: { columnId: number }) {
  const trigger = (
    <>
      <Wand aria-hidden="true" /> Fix in bulk
    </>
  );
  return (
    useBulkFix() && (
      <Menu trigger={trigger}>
        <FixMenuItems columnId={columnId} mayChooseColumn />
      </Menu>
    )
  );
}
