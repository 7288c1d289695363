import { TYPE_NAMES, TYPE_TITLES, type TypeName } from '@emend/values/settings';
import { useState } from 'react';
import { Button } from '@/ui/button';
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

/** A column may have no value that shows which is meant. */
const ORDERS: Partial<Record<TypeName, Record<string, string>>> = {
  date: { 'Day first': '31/12/2024', 'Month first': '12/31/2024' },
  timestamp: { 'Day first': '31/12/2024 23:59', 'Month first': '12/31/2024 23:59' },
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
  const setReadsLike = (readsLike: string) => setTyped({ ...typed, readsLike });
  const orders = type && ORDERS[type];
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
        <div className="flex min-w-0 flex-col gap-1.5">
          <TextField
            label="Read like"
            {...AS_TYPED}
            hint={!orders && 'One value that settles how to read the rest.'}
            value={readsLike}
            onChange={setReadsLike}
          />
          {orders && (
            <div className="flex gap-1.5">
              {Object.entries(orders).map(([name, example]) => (
                <Button
                  key={name}
                  small
                  aria-pressed={readsLike === example}
                  onClick={() => setReadsLike(example)}
                >
                  {name}
                </Button>
              ))}
            </div>
          )}
        </div>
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
