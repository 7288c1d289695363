import { count } from '@emend/core/plain-words';
import { isFiltered } from '@emend/core/view';
import { type ReactNode, useState } from 'react';
import { Button } from '@/controls/button';
import { toggled } from '@/controls/fields';
import { Notice, Spinner } from '@/controls/states';
import { useSettledQuery } from '@/jobs/form/use-settled-query';
import type { Output } from '@/server/calls';
import { useWrite } from '@/table/use-write';
import type { Fix } from './fix-request';
import { GroupList, PAGE_SIZE, Placeholder } from './group-list';
import type { FixBasis } from './use-fix-basis';

const WAIT_MS = 200;

interface Props {
  basis: FixBasis;
  /** Null for every column. */
  columnId: number | null;
  /** Null until there is enough to try. */
  fix: Fix | null;
  /** The fix is about to change, as when its rule is still being learned. */
  isWaiting?: boolean;
  /** What the preview says while there is no fix. */
  prompt?: string;
  /** Takes the place of the list of changes. */
  list?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

function Warnings({ preview: { warnings, protectedTitles } }: { preview: Output<'previewFix'> }) {
  return (
    <>
      {warnings.map(({ ruleId, name, rowCount, reason }) => (
        <Notice key={ruleId} tone="warn">
          <p className="font-medium">
            {rowCount > 0 ? `${count(rowCount, 'row')} would break` : 'Could not check'} the rule “{name}”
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
export function FixFrame({ basis, columnId, fix, isWaiting, prompt, list, onClose, children }: Props) {
  const [except, setExcept] = useState<string[]>([]);
  // Another fix starts from its first page. A value that was unticked stays so.
  const subject = JSON.stringify([columnId, fix, basis.input.basedOn]);
  const [page, setPage] = useState({ subject, offset: 0 });
  const offset = page.subject === subject ? page.offset : 0;
  const request = fix && { ...basis.input, columnId, fix, except };
  const asked = request && { ...request, offset, limit: list ? 0 : PAGE_SIZE };
  const { data: preview, error, isCurrent, refetch } = useSettledQuery('previewFix', asked, WAIT_MS);
  const { write, isPending } = useWrite('applyFix');
  const [wasRefused, setRefused] = useState(false);
  const isReady = isCurrent && !isWaiting && !isPending && !wasRefused && Boolean(preview?.cellCount);

  async function apply() {
    if (!isReady || !request || !preview) return;
    if (await write({ ...request, digest: preview.digest })) onClose();
    else setRefused(true);
  }
  function previewAgain() {
    basis.catchUp();
    setRefused(false);
    void refetch();
  }
  function changes() {
    if (!fix) return <Placeholder>{prompt}</Placeholder>;
    if (!preview) return <Placeholder>{error ? 'There is no preview.' : 'Looking…'}</Placeholder>;
    return (
      <GroupList
        {...{ preview, offset, except }}
        showsColumn={columnId === null}
        onToggle={(key, isIn) => setExcept(toggled(except, key, !isIn))}
        onPage={(next) => setPage({ subject, offset: next })}
      />
    );
  }

  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => event.preventDefault()}
      onKeyDown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && void apply()}
    >
      {children}
      <section
        aria-label="Preview"
        className="flex h-[34vh] min-h-40 flex-col overflow-hidden rounded-lg border"
      >
        {list ?? changes()}
      </section>
      {error && <Notice tone="bad">{error.message}</Notice>}
      {preview && <Warnings preview={preview} />}
      <div className="sticky -bottom-6 -mb-6 flex items-center gap-2 bg-page pt-1 pb-6">
        <p role="status" className="mr-auto flex items-center gap-2 text-muted">
          {(isPending || isWaiting || (fix && !isCurrent)) && <Spinner />}
          {wasRefused
            ? 'That did not go through.'
            : isFiltered(basis.input.view) && 'Only in the rows of this view.'}
        </p>
        <Button onClick={onClose}>Cancel</Button>
        {wasRefused && (
          <Button look="primary" autoFocus onClick={previewAgain}>
            Preview again
          </Button>
        )}
        {!wasRefused && (
          <Button look="primary" hotkey="mod+enter" disabled={!isReady} onClick={apply}>
            Change {count(preview?.cellCount ?? 0, 'cell')}
          </Button>
        )}
      </div>
    </form>
  );
}
