import { TYPE_NAMES, TYPE_TITLES, type TypeName } from '@emend/values/settings';
import { useState } from 'react';
import { AS_TYPED, SelectField, TextField } from '@/ui/fields';
import { useSettledQuery } from '@/ui/use-settled-query';
import { freeName } from '../names';
import { IntoField } from '../step-fields';
import { StepFrame } from '../step-frame';
import type { FormProps } from '../use-step-draft';

const TYPES = TYPE_NAMES.filter((type) => type !== 'text').map((value) => ({
  value,
  label: TYPE_TITLES[value],
}));

/** For the types that have a standard style. Any other starts from the column's commonest. */
const STANDARD: Partial<Record<TypeName, string>> = {
  date: '2024-12-31',
  time: '23:59',
};

export function ConvertForm({ draft, column: { id: columnId, title } }: FormProps) {
  const [typed, setTyped] = useState<{ type?: TypeName; style?: string; readsLike?: string }>({});
  const [into, setInto] = useState<string>();
  const found = useSettledQuery(
    'previewFormat',
    { tableId: draft.basis.tableId, columnId, type: typed.type },
    0,
  );
  const type = typed.type ?? (found.data?.type === 'text' ? undefined : found.data?.type);
  const commonest = found.data?.styles[0]?.example ?? '';
  const { style = (type && STANDARD[type]) ?? commonest, readsLike = commonest } = typed;
  return (
    <StepFrame
      draft={draft}
      action="Convert"
      isWaiting={!found.isCurrent}
      prompt={type ? 'Type one value as all should be written.' : 'Choose a type.'}
      step={
        type && style.trim()
          ? { kind: 'convert', column: title, type, style, readsLike: readsLike.trim() || undefined, into }
          : null
      }
    >
      <div className="grid gap-3 sm:grid-cols-3">
        <SelectField<TypeName | ''>
          label="Type"
          autoFocus
          options={type ? TYPES : [{ value: '', label: 'Choose…' }, ...TYPES]}
          value={type ?? ''}
          // A style is a value of one type.
          onChange={(chosen) => setTyped({ type: chosen || undefined })}
        />
        <TextField
          label="Read like"
          {...AS_TYPED}
          hint="Settles a doubt: 31/12/2024 says that the day comes first."
          value={readsLike}
          onChange={(readsLike) => setTyped({ ...typed, readsLike })}
        />
        <TextField
          label="Write like"
          {...AS_TYPED}
          hint="One value, written as all should be."
          value={style}
          onChange={(style) => setTyped({ ...typed, style })}
        />
      </div>
      <IntoField
        {...{ title, into }}
        suggestion={freeName(`New ${title}`, draft.columns)}
        onChange={setInto}
      />
    </StepFrame>
  );
}
