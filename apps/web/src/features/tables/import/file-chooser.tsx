import type { Ref } from 'react';
import { FILE_TYPES } from './upload-file';

/** Unseen: a button of the page's own clicks it. */
export function FileChooser({
  ref,
  onChoose,
}: {
  ref: Ref<HTMLInputElement>;
  onChoose: (file: File) => void;
}) {
  return (
    <input
      ref={ref}
      hidden
      type="file"
      accept={FILE_TYPES}
      onChange={({ target }) => {
        if (target.files?.[0]) onChoose(target.files[0]);
        // Cleared, so that choosing the same file again counts as a change.
        target.value = '';
      }}
    />
  );
}
