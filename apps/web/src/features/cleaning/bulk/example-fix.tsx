import { ArrowRight, Plus, X } from 'lucide-react';
import { useState } from 'react';
import type { Example, FixProps } from '@/features/tables/fix-menu/fix-request';
import { Button } from '@/ui/button';
import { SelectField } from '@/ui/fields';
import { Notice } from '@/ui/states';
import { useSettledQuery } from '@/ui/use-settled-query';
import { FixFrame } from './fix-frame';
import { useFixBasis } from './use-fix-basis';
import { ValueField } from './value-field';

const WAIT_MS = 200;
const MAX_EXAMPLES = 10;
const BLANK = { before: '', after: '' };
const NO_RULE = [{ value: '', label: 'None yet' }];

function ExampleFields({
  examples,
  onChange,
}: {
  examples: Example[];
  onChange: (examples: Example[]) => void;
}) {
  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1 font-medium">Examples</legend>
      {examples.map((example, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: an example is known only by its place
        <div key={at} className="flex items-center gap-2">
          <ValueField
            aria-label={`Example ${at + 1}: the value now`}
            placeholder="The value now"
            autoFocus={at === examples.length - 1}
            value={example.before}
            onChange={(before) => onChange(examples.with(at, { ...example, before }))}
          />
          <ArrowRight aria-hidden="true" className="size-3.5 shrink-0 text-muted" />
          <ValueField
            aria-label={`Example ${at + 1}: what it should be`}
            placeholder={example.before === '' ? 'What it should be' : 'Blank, unless you type a value'}
            value={example.after}
            onChange={(after) => onChange(examples.with(at, { ...example, after }))}
          />
          <Button
            small
            look="quiet"
            aria-label={`Remove example ${at + 1}`}
            disabled={examples.length === 1}
            onClick={() => onChange(examples.toSpliced(at, 1))}
          >
            <X />
          </Button>
        </div>
      ))}
      <div className="flex items-center gap-3">
        <Button
          small
          disabled={examples.length >= MAX_EXAMPLES}
          onClick={() => onChange([...examples, BLANK])}
        >
          <Plus aria-hidden="true" /> Add an example
        </Button>
        <span className="text-muted text-xs">The same text on both sides shows a value that must stay.</span>
      </div>
    </fieldset>
  );
}

export function ExampleFix({ examples: first = [BLANK], ...props }: FixProps & { examples?: Example[] }) {
  const basis = useFixBasis();
  const [typed, setTyped] = useState(first);
  const [chosen, setChosen] = useState<string>();
  const examples = typed.filter(({ before }) => before !== '');
  const hasCorrection = examples.some(({ before, after }) => before !== after);
  const asked = hasCorrection ? { ...basis.input, columnId: props.columnId, examples } : null;
  const { data: rules, error, isCurrent } = useSettledQuery('learnFix', asked, WAIT_MS);
  const rule = rules?.find(({ fix }) => fix.rule === chosen) ?? rules?.[0];
  return (
    <FixFrame
      {...props}
      basis={basis}
      fix={rule?.fix ?? null}
      isWaiting={hasCorrection && !isCurrent}
      prompt={
        rules
          ? 'Emend knows no rule that fits these examples. Change or remove one, or use Find and replace.'
          : 'Give a value and what it should be, and Emend works out a rule for the rest.'
      }
    >
      <ExampleFields examples={typed} onChange={setTyped} />
      {error && <Notice tone="bad">{error.message}</Notice>}
      <SelectField
        label={rules && rules.length > 1 ? `Rule (${rules.length} fit)` : 'Rule'}
        disabled={!rule}
        options={rules?.length ? rules.map(({ fix, title }) => ({ value: fix.rule, label: title })) : NO_RULE}
        value={rule?.fix.rule ?? ''}
        onChange={setChosen}
      />
    </FixFrame>
  );
}
