import { useState } from 'react';
import { AS_TYPED, Checkbox, NumberField, optionsOf, SelectField, TextField } from '@/ui/fields';
import { useSettledQuery } from '@/ui/use-settled-query';
import { freeName } from '../names';
import { NameField, SeparatorField } from '../step-fields';
import { StepFrame } from '../step-frame';
import { TYPING_MS } from '../use-step';
import type { FormProps } from '../use-step-draft';
import { type SplitExample, SplitExamples } from './split-examples';

const MAX_PARTS = 100;
const WAYS = { separator: 'A separator', pattern: 'A pattern', example: 'Example' };
const PROMPTS = {
  separator: 'Give the separator between the parts.',
  pattern: 'Type a regular expression.',
  example: 'Type the parts of a value, just as they stand in it, and Emend works out a rule for the rest.',
};

const countOf = (given?: number | null) => Math.max(1, Math.min(MAX_PARTS, Math.floor(given ?? 2)));

export function SplitForm({ draft, column }: FormProps) {
  const [kind, setKind] = useState<keyof typeof WAYS>('separator');
  const [typedSeparator, setSeparator] = useState<string>();
  const [pattern, setPattern] = useState('');
  const [typedExamples, setExamples] = useState<SplitExample[]>();
  const [chosenRule, setRule] = useState<string>();
  const [typedCount, setCount] = useState<number | null>();
  const [names, setNames] = useState<Record<number, string>>({});
  const [keepsSource, setKeepsSource] = useState(false);

  const filled = (typedExamples ?? []).filter(({ parts }) => parts.some(Boolean));
  const given = {
    separator: { separator: typedSeparator || undefined },
    pattern: { pattern: pattern || undefined },
    example: {
      examples: filled.map(({ value, parts }) => ({
        value,
        parts: Array.from({ length: countOf(typedCount) }, (_, at) => parts[at] ?? ''),
      })),
    },
  }[kind];
  const {
    data: found,
    error,
    isCurrent,
  } = useSettledQuery('suggestSplit', { ...draft.basis, columnId: column.id, ...given }, TYPING_MS);
  const separator = typedSeparator ?? found?.separator ?? '';
  const offer = found?.offers.find(({ title }) => title === chosenRule) ?? found?.offers[0];
  const by = {
    separator: separator && { kind: 'separator' as const, separator },
    pattern: pattern && { kind: 'pattern' as const, pattern },
    example: offer?.by,
  }[kind];
  const suggested = kind === 'example' ? undefined : found?.partCount;
  const count = countOf(found?.isCountFixed ? suggested : (typedCount ?? suggested));
  const into = Array.from(
    { length: count },
    (_, at) => names[at] ?? freeName(`${column.title} ${at + 1}`, draft.columns),
  );

  return (
    <StepFrame
      draft={draft}
      action="Split"
      isWaiting={!isCurrent}
      prompt={
        error?.message ??
        (kind === 'example' && filled.length > 0 ? 'No rule fits these examples yet.' : PROMPTS[kind])
      }
      step={by && !error ? { kind: 'split', column: column.title, by, into, keepsSource } : null}
    >
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-[8rem_4.5rem_1fr]">
        <SelectField label="Split by" autoFocus options={optionsOf(WAYS)} value={kind} onChange={setKind} />
        <NumberField
          label="Parts"
          min={1}
          max={MAX_PARTS}
          disabled={found?.isCountFixed}
          placeholder={String(count)}
          value={typedCount === null ? null : count}
          onChange={setCount}
        />
        <div className="min-w-0 empty:hidden max-sm:col-span-full">
          {kind === 'separator' && <SeparatorField to="split" value={separator} onChange={setSeparator} />}
          {kind === 'pattern' && (
            <TextField
              label="Pattern"
              {...AS_TYPED}
              hint="Each group is a part, as in (\d+) (\w+). With no groups, it is the separator."
              value={pattern}
              onChange={setPattern}
            />
          )}
          {kind === 'example' && found && offer && (
            <SelectField
              label="Rule"
              options={found.offers.map(({ title }) => ({ value: title, label: title }))}
              value={offer.title}
              onChange={setRule}
            />
          )}
        </div>
      </div>
      {kind === 'example' && (
        <SplitExamples
          values={found?.values ?? []}
          names={into}
          examples={typedExamples ?? [{ value: found?.values[0] ?? '', parts: [] }]}
          onChange={setExamples}
        />
      )}
      <fieldset className="min-w-0">
        <legend className="mb-1 font-medium">New columns</legend>
        <div className="-m-1 grid max-h-28 grid-cols-[repeat(auto-fill,minmax(9rem,1fr))] gap-2 overflow-y-auto p-1">
          {[...into.entries()].map(([at, name]) => (
            <NameField
              key={at}
              hideLabel
              label={`Name of part ${at + 1}`}
              value={name}
              onChange={(typed) => setNames({ ...names, [at]: typed })}
            />
          ))}
        </div>
      </fieldset>
      <Checkbox label={`Keep ${column.title}`} checked={keepsSource} onChange={setKeepsSource} />
    </StepFrame>
  );
}
