import {
  COMMA_AND_SPACE,
  ENCODINGS,
  FORMATS,
  LIMITS,
  QUOTINGS,
  READ_FORMATS,
  type ReadingSettings,
  SEPARATORS,
} from '@emend/formats/settings';
import { Checkbox, NumberField, SelectField } from '@/ui/fields';

const FORMAT_CHOICES = READ_FORMATS.map((value) => ({
  value,
  label: value === 'csv' ? 'CSV or TSV' : FORMATS[value].label,
}));

function Choice<Value extends string>(props: {
  label: string;
  value: Value | undefined;
  choices: readonly { value: Value; label: string }[];
  onChange: (value: Value | undefined) => void;
}) {
  const { label, value, choices, onChange } = props;
  const other =
    value === undefined || choices.some((choice) => choice.value === value) ? [] : [{ value, label: value }];
  return (
    <SelectField<Value | ''>
      label={label}
      value={value ?? ''}
      options={[{ value: '', label: 'Detect' }, ...choices, ...other]}
      onChange={(next) => onChange(next || undefined)}
    />
  );
}

/** Shows what was chosen or else detected, and lets each be overruled. Only the format's own settings appear. */
export function SettingsFields(props: {
  chosen: ReadingSettings;
  detected: ReadingSettings;
  sheets: string[] | undefined;
  onChange: (chosen: ReadingSettings) => void;
}) {
  const { chosen, detected, sheets = [], onChange } = props;
  const format = chosen.format ?? detected.format;
  const hasRows = format === 'csv' || sheets.length > 0;
  const hasNoHeader = chosen.headerLine === 0;
  return (
    <>
      <Choice
        label="Format"
        value={format}
        choices={FORMAT_CHOICES}
        onChange={(next) => onChange({ format: next })}
      />
      {sheets.length > 0 && (
        <Choice
          label="Sheet"
          value={chosen.sheet ?? detected.sheet}
          choices={sheets.map((name) => ({ value: name, label: name }))}
          // Each sheet has its own header row.
          onChange={(sheet) => onChange({ format: chosen.format, sheet })}
        />
      )}
      {format === 'csv' && (
        <>
          <Choice
            label="Separator"
            value={chosen.separator ?? detected.separator}
            choices={[...SEPARATORS, COMMA_AND_SPACE]}
            onChange={(separator) => onChange({ ...chosen, separator })}
          />
          <SelectField
            label="Quoting"
            value={chosen.quoting ?? 'double'}
            options={QUOTINGS}
            onChange={(quoting) =>
              onChange({ ...chosen, quoting: quoting === 'double' ? undefined : quoting })
            }
          />
        </>
      )}
      {(format === 'csv' || format === 'jsonl' || format === 'json') && (
        <Choice
          label="Encoding"
          value={chosen.encoding ?? detected.encoding}
          choices={ENCODINGS}
          onChange={(encoding) => onChange({ ...chosen, encoding })}
        />
      )}
      {hasRows && (
        <NumberField
          label={format === 'csv' ? 'Header line' : 'Header row'}
          min={1}
          max={LIMITS.headerLine}
          className="[&_input:focus]:placeholder:text-muted [&_input]:placeholder:text-ink"
          disabled={hasNoHeader}
          placeholder={hasNoHeader ? 'None' : String(detected.headerLine || 'Detect')}
          value={chosen.headerLine || null}
          onChange={(typed) => {
            const line = Math.min(LIMITS.headerLine, Math.floor(typed ?? 0));
            onChange({ ...chosen, headerLine: line >= 1 ? line : undefined });
          }}
        />
      )}
      {hasRows && (
        <Checkbox
          label="No header"
          hint="The first row is data, like the rest."
          checked={hasNoHeader}
          onChange={(isNone) => onChange({ ...chosen, headerLine: isNone ? 0 : undefined })}
        />
      )}
    </>
  );
}
