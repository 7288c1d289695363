import { useTableState } from '@/features/tables/table/table-context';
import type { Input, Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { TextField } from '@/ui/fields';
import { MAX_NOTE_LENGTH } from '@/ui/note-dialog';
import { Time } from '@/ui/time';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';

export function Comments({
  on,
  comments,
}: {
  on: Input<'addComment'>['on'];
  comments: Output<'getCell'>['comments'];
}) {
  const { id: tableId, can } = useTableState();
  const add = useChange('addComment');
  const form = useForm({ text: '' }, async ({ text }) => {
    await add.mutateAsync({ tableId, on, text });
    form.reset();
  });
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
        <form className="flex gap-2" onSubmit={form.submit}>
          <TextField
            hideLabel
            label="Comment"
            placeholder="Add a comment"
            autoComplete="off"
            maxLength={MAX_NOTE_LENGTH}
            className="flex-1 [&_input]:h-7"
            {...form.field('text')}
            onKeyDown={({ key, currentTarget }) => key === 'Escape' && currentTarget.blur()}
          />
          {form.values.text.trim() && (
            <Button small type="submit" disabled={form.isSending}>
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
