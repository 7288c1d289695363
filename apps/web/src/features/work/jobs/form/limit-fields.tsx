import type { JobDefinition } from '@emend/core';
import { duration, STRATEGY_NAMES } from '@/features/work/jobs/words';
import type { Output } from '@/server/calls';
import { NumberField } from '@/ui/fields';
import { money } from '@/ui/figures';
import { RadioCards } from '@/ui/radio-cards';

type Budget = JobDefinition['budget'];
type Strategy = JobDefinition['strategy'];

const LIMITS = [
  { key: 'people', label: 'Most people', hint: 'For each kind of task.', min: 1, step: 1 },
  { key: 'minutes', label: 'Most minutes', hint: 'Of everyone together.', min: 0, step: 'any' },
  { key: 'money', label: 'Most money', hint: 'At their hourly costs.', min: 0, step: 'any' },
] as const;

export function BudgetFields({ value, onChange }: { value: Budget; onChange: (budget: Budget) => void }) {
  return (
    <fieldset aria-label="Budget" className="grid gap-3 sm:grid-cols-3">
      {LIMITS.map(({ key, ...field }) => (
        <NumberField
          key={key}
          {...field}
          placeholder="No limit"
          value={value[key] ?? null}
          onChange={(limit) => onChange({ ...value, [key]: limit ?? undefined })}
        />
      ))}
    </fieldset>
  );
}

const STRATEGIES = [
  { value: 'quality', text: 'Programs go first, and people have the last word.' },
  { value: 'cost', text: 'People get only what no program repaired.' },
] as const;

export function StrategyField(props: {
  plans: Output<'planJob'>['plans'] | undefined;
  value: Strategy;
  onChange: (strategy: Strategy) => void;
}) {
  const { plans, ...choice } = props;
  const options = STRATEGIES.map(({ value, text }) => {
    const plan = plans?.[value];
    return {
      value,
      title: STRATEGY_NAMES[value],
      text: (
        <>
          {text}
          <span className="mt-1 block text-ink tabular-nums">
            {plan ? `${duration(plan.minutes)} · costs ${money(plan.cost)}` : '–'}
          </span>
        </>
      ),
    };
  });
  return <RadioCards legend="Where people and programs overlap" options={options} {...choice} />;
}
