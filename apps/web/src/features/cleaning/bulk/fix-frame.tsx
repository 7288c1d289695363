import { isFiltered } from '@emend/core/view';
import { counted } from '@emend/text/words';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Output } from '@/server/calls';
import { ApplyBar } from '@/ui/apply-bar';
import { Notice } from '@/ui/states';
import { GroupList, Placeholder } from './group-list';
import { type FixDraft, useFix } from './use-fix';

interface Props extends FixDraft {
  /** What the preview says while there is no fix. */
  prompt?: string;
  /** Takes the place of the list of changes. */
  list?: ReactNode;
  children: ReactNode;
}

function Warnings({ preview: { warnings, protectedTitles } }: { preview: Output<'previewFix'> }) {
  return (
    <>
      {warnings.map(({ ruleId, name, rowCount, reason }) => (
        <Notice key={ruleId} tone="warn">
          <p className="font-medium">
            {rowCount > 0 ? `${counted(rowCount, 'row')} would break` : 'Could not check'} the rule “{name}”
          </p>
          {reason}
        </Notice>
      ))}
      {protectedTitles.length > 0 && (
        <Notice tone="warn">
          {protectedTitles.join(', ')} {protectedTitles.length === 1 ? 'is' : 'are'} protected, so a validator
          will be asked to inspect each change there.
        </Notice>
      )}
    </>
  );
}

/** What every fix has below its own fields: the preview, and the button that applies just that. */
export function FixFrame({ prompt, list, children, ...draft }: Props) {
  const { basis, columnId, fix, onClose } = draft;
  const { preview, error, paging, ...applying } = useFix(draft, !list);

  function changes() {
    if (!fix) return <Placeholder>{prompt}</Placeholder>;
    if (!preview) return <Placeholder>{error ? 'There is no preview.' : 'Looking…'}</Placeholder>;
    return <GroupList {...paging} preview={preview} showsColumn={columnId === null} />;
  }

  return (
    <form className="flex flex-col gap-3" onSubmit={(event) => event.preventDefault()}>
      {children}
      <section
        aria-label="Preview"
        className={clsx(
          'flex min-h-40 flex-col overflow-hidden rounded-lg border',
          list ? 'h-[44vh]' : 'h-[34vh]',
        )}
      >
        {list ?? changes()}
      </section>
      {error && <Notice tone="bad">{error.message}</Notice>}
      {preview && <Warnings preview={preview} />}
      <ApplyBar
        {...applying}
        action={`Change ${counted(preview?.cellCount ?? 0, 'cell')}`}
        status={isFiltered(basis.input.view) && 'Only in the rows of this view.'}
        onClose={onClose}
      />
    </form>
  );
}
