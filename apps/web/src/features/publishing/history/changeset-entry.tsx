import { counted } from '@emend/text/words';
import clsx from 'clsx';
import { ChevronRight, Eye, GitCompareArrows } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ROLE_NAMES } from '@/features/access/accounts/role-names';
import { useTableState } from '@/features/tables/table/table-context';
import { Button, buttonClass } from '@/ui/button';
import { Link } from '@/ui/link';
import { Time } from '@/ui/time';
import { ChangesetCells } from './changeset-cells';
import { type Changeset, KINDS } from './kinds';

function IconLink({ href, label, children }: { href: string; label: string; children: ReactNode }) {
  return (
    <Link
      {...{ href, title: label, 'aria-label': label }}
      className={buttonClass({ look: 'quiet', small: true })}
    >
      {children}
    </Link>
  );
}

function Summary({ changeset }: { changeset: Changeset }) {
  const { href } = useTableState();
  const { kind, summary, note, author, role, at, undoneBy } = changeset;
  return (
    <div className="wrap-anywhere min-w-0 flex-1 max-sm:basis-3/4">
      <p className={clsx(undoneBy && 'text-muted line-through')}>
        {kind === 'import' ? (
          <Link href={`${href}/loads`} className="text-accent hover:underline">
            {summary}
          </Link>
        ) : (
          summary
        )}
      </p>
      {note && <p>“{note}”</p>}
      <p className="text-muted text-xs">
        {kind === 'program' ? `In a job that ${author} started` : `${author}, as ${ROLE_NAMES[role]}`} ·{' '}
        <Time at={at} />
        {undoneBy && ` · Undone by ${undoneBy.author} in version ${undoneBy.version}`}
      </p>
    </div>
  );
}

export function ChangesetEntry({ changeset, onUndo }: { changeset: Changeset; onUndo: () => void }) {
  const { href, version: newest } = useTableState();
  const { version, kind, cellCount, isStep, canUndo, canRedo } = changeset;
  const verb = canRedo ? 'Redo' : 'Undo';
  const [isOpen, setIsOpen] = useState(false);
  const { Icon } = KINDS[kind];
  return (
    <li className="border-b">
      <div className="flex items-center justify-end gap-x-3 py-2 max-sm:flex-wrap sm:px-3">
        <span className="min-w-8 text-right text-muted tabular-nums">
          <span className="sr-only">Version </span>
          {version}
        </span>
        <Icon aria-hidden="true" className="size-3.5 shrink-0 text-muted" />
        <Summary changeset={changeset} />
        {(isStep || cellCount > 0) && (
          <Button small look="quiet" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
            {isStep ? 'Cells' : counted(cellCount, 'cell')}
            <ChevronRight className={clsx('transition-transform', isOpen && 'rotate-90')} />
          </Button>
        )}
        <div className="flex w-32 shrink-0 touch:w-36">
          <IconLink
            href={version < newest ? `${href}?at=${version}` : href}
            label={`View the table at version ${version}`}
          >
            <Eye />
          </IconLink>
          {version < newest && (
            <IconLink
              href={`${href}/history/compare?from=${version}&to=${newest}`}
              label={`Compare version ${version} with the newest`}
            >
              <GitCompareArrows />
            </IconLink>
          )}
          {(canUndo || canRedo) && (
            <Button
              small
              look="quiet"
              className="ml-auto"
              aria-label={`${verb} version ${version}`}
              onClick={onUndo}
            >
              {verb}
            </Button>
          )}
        </div>
      </div>
      {isOpen && (
        <div className="mb-3 sm:mr-3 sm:ml-17">
          <ChangesetCells version={version} />
        </div>
      )}
    </li>
  );
}
