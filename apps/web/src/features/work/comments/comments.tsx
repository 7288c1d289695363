import { useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import type { Input, Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { MAX_NOTE_LENGTH } from '@/ui/note-dialog';
import { Time } from '@/ui/time';
import { useChange } from '@/ui/use-change';
import { useSubmit } from '@/ui/use-submit';

export function Comments({
  on,
  comments,
}: {
  on: Input<'addComment'>['on'];
  comments: Output<'getCell'>['comments'];
}) {
  const { id: tableId, can } = useTableState();
  const [text, setText] = useState('');
  const add = useChange('addComment', () => setText(''));
  const { submit, isSending } = useSubmit(() => add.mutateAsync({ tableId, on, text }));
  return (
    <>
      {comments.map(({ id, text, author, at }) => (
        <div key={id}>
          <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>
          <p className="text-muted text-xs">
            {author} · <Time at={at} />
          </p>
        </div>
      ))}
      {can.includes('comment') ? (
        <form className="flex gap-2" onSubmit={submit}>
          <input
            aria-label="Comment"
            placeholder="Add a comment"
            autoComplete="off"
            maxLength={MAX_NOTE_LENGTH}
            className="field h-7"
            value={text}
            onChange={({ target }) => setText(target.value)}
            onKeyDown={({ key, currentTarget }) => key === 'Escape' && currentTarget.blur()}
          />
          {text.trim() && (
            <Button small type="submit" disabled={isSending}>
              Send
            </Button>
          )}
        </form>
      ) : (
        comments.length === 0 && <p className="text-muted">None.</p>
      )}
    </>
  );
}
