import { type CsvSettings, ENCODINGS, LIMITS, SEPARATORS } from '@emend/formats/settings';

interface ChoiceProps {
  label: string;
  value: string | undefined;
  choices: readonly { value: string; label: string }[];
  onChange: (value: string | undefined) => void;
}

function Choice({ label, value = '', choices, onChange }: ChoiceProps) {
  return (
    <label className="block font-medium">
      {label}
      <select
        className="field mt-1 font-normal"
        value={value}
        onChange={({ target }) => onChange(target.value || undefined)}
      >
        <option value="">Detect</option>
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
        {value !== '' && choices.every((choice) => choice.value !== value) && <option>{value}</option>}
      </select>
    </label>
  );
}

/** Shows what was chosen or else detected, and lets each be overruled. */
export function ReadingSettings(props: {
  chosen: Partial<CsvSettings>;
  detected: CsvSettings | undefined;
  onChange: (chosen: Partial<CsvSettings>) => void;
}) {
  const { chosen, detected, onChange } = props;
  return (
    <>
      <Choice
        label="Separator"
        value={chosen.separator ?? detected?.separator}
        choices={SEPARATORS}
        onChange={(separator) => onChange({ ...chosen, separator })}
      />
      <Choice
        label="Encoding"
        value={chosen.encoding ?? detected?.encoding}
        choices={ENCODINGS}
        onChange={(encoding) => onChange({ ...chosen, encoding })}
      />
      <label className="block font-medium">
        Header line
        <input
          type="number"
          min={1}
          max={LIMITS.headerLine}
          className="field mt-1 font-normal placeholder:text-ink focus:placeholder:text-muted"
          placeholder={String(detected?.headerLine ?? 'Detect')}
          value={chosen.headerLine ?? ''}
          onChange={({ target }) => {
            const line = Math.min(LIMITS.headerLine, Math.floor(target.valueAsNumber));
            onChange({ ...chosen, headerLine: line >= 1 ? line : undefined });
          }}
        />
      </label>
    </>
  );
}
