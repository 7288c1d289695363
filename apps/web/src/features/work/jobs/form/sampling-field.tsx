import type { JobDefinition } from '@emend/core';
import { SAMPLINGS } from '@/features/work/jobs/words';
import { NumberField, SelectField } from '@/ui/fields';

type Sampling = JobDefinition['sampling'];
type Choice = keyof typeof SAMPLINGS | 'all';

export const DEFAULT_VERDICTS = 100;

export function SamplingField({
  value,
  onChange,
}: {
  value: Sampling;
  onChange: (sampling: Sampling) => void;
}) {
  // Checking one source's repairs again starts from that source's page.
  const offered = (Object.keys(SAMPLINGS) as (keyof typeof SAMPLINGS)[]).filter(
    (name) => name !== 'again' || value?.strategy === name,
  );
  const choose = (strategy: Choice) =>
    onChange(strategy === 'all' ? undefined : { verdicts: DEFAULT_VERDICTS, ...value, strategy });
  return (
    <div className="grid gap-3 sm:grid-cols-3">
      <SelectField<Choice>
        label="What do they validate?"
        className="col-span-2"
        hint={
          value &&
          `${SAMPLINGS[value.strategy].text} Repairs do not wait for a verdict, except in protected columns.`
        }
        options={[
          { value: 'all', label: 'Everything' },
          ...offered.map((name) => ({ value: name, label: SAMPLINGS[name].title })),
        ]}
        value={value?.strategy ?? 'all'}
        onChange={choose}
      />
      {value && (
        <NumberField
          label="Most verdicts"
          min={1}
          value={value.verdicts || null}
          onChange={(verdicts) => onChange({ ...value, verdicts: Math.round(verdicts ?? 0) })}
        />
      )}
    </div>
  );
}
