import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { FixProps, IdenticalRequest } from '@/features/tables/fix-menu/fix-request';
import { useTableState } from '@/features/tables/table/table-context';
import { query } from '@/ui/call';
import { AS_TYPED, Checkbox, Field, SelectField, TextField } from '@/ui/fields';
import { FixFrame } from './fix-frame';
import { useFixBasis } from './use-fix-basis';
import { ValueField } from './value-field';

export function IdenticalFix({ from, to: first, view, onChanged, ...props }: FixProps & IdenticalRequest) {
  const [to, setTo] = useState(first);
  return (
    <FixFrame
      {...props}
      basis={useFixBasis(view)}
      onApplied={() => onChanged?.(to)}
      fix={to === from ? null : { kind: 'identical', from, to }}
      prompt="Type the value that every cell like this one should have."
    >
      <Field
        label="New value"
        control={({ id }) => (
          <ValueField
            id={id}
            autoFocus
            value={to}
            onChange={setTo}
            onFocus={({ target }) => target.select()}
          />
        )}
      />
    </FixFrame>
  );
}

const NO_REPLACEMENT = {
  find: '',
  replacement: '',
  isPattern: false,
  matchesCase: false,
  isWholeCell: false,
};
const OPTIONS = { matchesCase: 'Match case', isWholeCell: 'Whole cell', isPattern: 'Regular expression' };

export function ReplaceFix({ columnId, onClose }: FixProps) {
  const [fix, setFix] = useState(NO_REPLACEMENT);
  const [isEverywhere, setEverywhere] = useState(false);
  return (
    <FixFrame
      basis={useFixBasis()}
      columnId={isEverywhere ? null : columnId}
      fix={fix.find === '' && !fix.isWholeCell ? null : { kind: 'replace', ...fix }}
      prompt="Type the text to find. To fill blank cells, leave it empty and tick Whole cell."
      onClose={onClose}
    >
      <div className="grid grid-cols-2 gap-3">
        <TextField
          label="Find"
          autoFocus
          {...AS_TYPED}
          hint={fix.isPattern && 'As in (\\d+) kg. It cannot look ahead or behind.'}
          value={fix.find}
          onChange={(find) => setFix({ ...fix, find })}
        />
        <TextField
          label="Replace with"
          {...AS_TYPED}
          hint={fix.isPattern && '$1 is the first group, $& the whole match, and $$ a dollar sign.'}
          value={fix.replacement}
          onChange={(replacement) => setFix({ ...fix, replacement })}
        />
      </div>
      <div className="flex flex-wrap gap-x-5 gap-y-1">
        {(Object.keys(OPTIONS) as (keyof typeof OPTIONS)[]).map((option) => (
          <Checkbox
            key={option}
            label={OPTIONS[option]}
            checked={fix[option]}
            onChange={(isOn) => setFix({ ...fix, [option]: isOn })}
          />
        ))}
        <Checkbox label="In every column" checked={isEverywhere} onChange={setEverywhere} />
      </div>
    </FixFrame>
  );
}

export function SpacesFix({ columnId, onClose }: FixProps) {
  const [isInsideToo, setInsideToo] = useState(true);
  const [isEverywhere, setEverywhere] = useState(false);
  return (
    <FixFrame
      basis={useFixBasis()}
      columnId={isEverywhere ? null : columnId}
      fix={{ kind: 'spaces', where: isInsideToo ? 'everywhere' : 'ends' }}
      onClose={onClose}
    >
      <Checkbox
        label="Inside values too"
        hint="Runs of spaces, tabs, line breaks and non-breaking spaces become one plain space."
        autoFocus
        checked={isInsideToo}
        onChange={setInsideToo}
      />
      <Checkbox label="In every column" checked={isEverywhere} onChange={setEverywhere} />
    </FixFrame>
  );
}

const CASES = [
  { value: 'title', label: 'Capitalise Each Word' },
  { value: 'sentence', label: 'Capitalise the first word only' },
  { value: 'upper', label: 'CAPITALS' },
  { value: 'lower', label: 'small letters' },
] as const;

export function CaseFix(props: FixProps) {
  const [to, setTo] = useState<(typeof CASES)[number]['value']>('title');
  return (
    <FixFrame {...props} basis={useFixBasis()} fix={{ kind: 'case', to }}>
      <SelectField label="Case" autoFocus className="w-72" options={CASES} value={to} onChange={setTo} />
    </FixFrame>
  );
}

/** Starts from the column's house style. */
export function StyleFix(props: FixProps) {
  const { id: tableId, stamp } = useTableState();
  const [opened] = useState(stamp);
  const house = useQuery(query('getColumnFormat', { tableId, columnId: props.columnId }, opened)).data;
  const [typed, setTyped] = useState<string>();
  const example = typed ?? house?.settings.style ?? house?.style ?? '';
  const isText = house?.type === 'text';
  return (
    <FixFrame
      {...props}
      basis={useFixBasis()}
      fix={example.trim() && !isText ? { kind: 'style', example } : null}
      prompt={
        isText
          ? 'Text has no style. Give the column a type first, with “Type and style” in its menu.'
          : 'Type one value as all should be written.'
      }
    >
      <TextField
        label="Write like"
        autoFocus
        {...AS_TYPED}
        className="w-72"
        value={example}
        onChange={setTyped}
      />
    </FixFrame>
  );
}
