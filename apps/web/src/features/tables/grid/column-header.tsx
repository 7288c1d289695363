import { counted, figure } from '@emend/text/words';
import { ArrowDown, ArrowUp, ChevronDown, KeyRound } from 'lucide-react';
import { FormatMenuItem, TypeLine } from '@/features/tables/column-format/column-format';
import { describeCounts, type Profile, SmallProfile } from '@/features/tables/explore/small-profile';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import { useOpenFacets } from '@/features/tables/explore/use-open-facets';
import type { GridColumn } from '@/features/tables/explore/use-row-pages';
import { FixSubmenu } from '@/features/tables/fix-menu/fix-menu';
import { StepSubmenus } from '@/features/tables/step-menu/step-menu';
import type { Selection } from '@/features/tables/step-menu/step-request';
import { useTableState } from '@/features/tables/table/table-context';
import { Menu, MenuItem } from '@/ui/menu';

export function ColumnHeader(props: {
  column: GridColumn;
  profile?: Profile;
  /** Only the cursor's column takes a turn in the tab order. */
  isActive: boolean;
  selection: Selection;
  onResize: (event: unknown) => void;
}) {
  const { column, profile, onResize } = props;
  const { id: columnId, title } = column;
  const { view, at, change } = useGridView();
  const { open } = useOpenFacets();
  const { counts, sureCount = 0 } = useTableState().columns.find(({ id }) => id === columnId) ?? {};
  const suspect = counts && at === undefined ? counts.proposed + counts.flagged : 0;
  const sorted = view.sort?.columnId === columnId ? view.sort : undefined;
  const sortBy = (descending: boolean) => change({ sort: { columnId, descending } });
  const Arrow = sorted?.descending ? ArrowDown : ArrowUp;
  const tabIndex = props.isActive ? 0 : -1;
  return (
    <>
      <div className="flex h-7 items-center pr-1.5">
        <button
          type="button"
          tabIndex={tabIndex}
          title={`Sort by ${title}`}
          onClick={() => (sorted?.descending ? change({ sort: undefined }) : sortBy(sorted !== undefined))}
          className="flex h-full min-w-0 flex-1 items-center gap-1 pr-0.5 pl-2.5 font-medium -outline-offset-2 hover:text-accent"
        >
          {column.isKey && <KeyRound aria-label="Key" className="size-3 shrink-0 text-muted" />}
          <span className="truncate">{title}</span>
          {sorted && <Arrow aria-hidden="true" className="size-3 shrink-0 text-accent" />}
          {suspect > 0 && (
            <span
              title={`${counted(sureCount, 'sure repair')}, and ${counted(suspect - sureCount, 'cell')} that may be wrong`}
              className="ml-auto font-normal text-muted text-xs tabular-nums"
            >
              {figure(suspect)}
            </span>
          )}
        </button>
        <Menu
          label={`Menu of ${title}`}
          look="quiet"
          className="size-6! px-0!"
          tabIndex={tabIndex}
          trigger={<ChevronDown />}
        >
          <MenuItem onClick={() => open(String(columnId))}>Profile and facets</MenuItem>
          <FormatMenuItem columnId={columnId} />
          <MenuItem onClick={() => sortBy(false)}>Sort ascending</MenuItem>
          <MenuItem onClick={() => sortBy(true)}>Sort descending</MenuItem>
          <div className="mt-1 border-t pt-1 empty:hidden">
            <FixSubmenu columnId={columnId} />
            <StepSubmenus columnId={columnId} selection={props.selection} />
          </div>
        </Menu>
      </div>
      {profile && <TypeLine columnId={columnId} type={profile.type} mode={profile.mode} />}
      {profile && (
        <button
          type="button"
          tabIndex={-1}
          aria-label={`Profile: ${describeCounts(profile)}`}
          title={describeCounts(profile)}
          onClick={() => open(String(columnId))}
          className="flex h-5.5 w-full items-end px-2.5 pb-1.5 hover:bg-hover"
        >
          <SmallProfile profile={profile} />
        </button>
      )}
      <span
        aria-hidden="true"
        onMouseDown={onResize}
        onTouchStart={onResize}
        className="absolute inset-y-0 right-0 w-1.5 cursor-col-resize touch-none hover:bg-accent"
      />
    </>
  );
}
