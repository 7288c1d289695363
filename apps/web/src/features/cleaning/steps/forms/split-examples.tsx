import { ValueField } from '@/features/cleaning/bulk/value-field';
import { LinesField } from '@/features/cleaning/rules/form/lines-field';

export interface SplitExample {
  value: string;
  parts: string[];
}

/** Some of the column's `values`, each with the parts that it should be split into. */
export function SplitExamples(props: {
  values: readonly string[];
  names: readonly string[];
  examples: SplitExample[];
  onChange: (examples: SplitExample[]) => void;
}) {
  const { values, names, examples, onChange } = props;
  const value = values.find((value) => !examples.some((example) => example.value === value));
  return (
    <LinesField
      legend="Examples"
      noun="value"
      items={examples}
      next={value === undefined ? undefined : { value, parts: [] }}
      onChange={onChange}
    >
      {(example, change, label) => (
        <div className="grid grid-cols-[repeat(auto-fit,minmax(8rem,1fr))] gap-2">
          <ValueField
            aria-label={`Example ${label}`}
            className="bg-panel max-sm:col-span-full"
            value={example.value}
            onChange={(value) => change({ ...example, value })}
          />
          {[...names.entries()].map(([at, name]) => (
            <ValueField
              key={at}
              aria-label={`Part ${at + 1} of ${label}`}
              placeholder={name}
              value={example.parts[at] ?? ''}
              onChange={(part) =>
                change({
                  ...example,
                  parts: names.map((_, place) => (place === at ? part : (example.parts[place] ?? ''))),
                })
              }
            />
          ))}
        </div>
      )}
    </LinesField>
  );
}
