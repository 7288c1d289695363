import { percent } from '@emend/text/words';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { AS_TYPED, TextField } from '@/ui/fields';

/** The house style, as one value: typed, or taken from those that the column has. */
export function StyleField(props: {
  value: string;
  isText: boolean;
  preview?: Output<'previewFormat'>;
  onChange: (style: string) => void;
}) {
  const { value, isText, preview, onChange } = props;
  const { inferredStyle, styles = [] } = (!isText && preview) || {};
  return (
    <div>
      <TextField
        label="House style"
        autoComplete="off"
        {...AS_TYPED}
        disabled={isText}
        placeholder={inferredStyle ? `Automatic: ${inferredStyle}` : undefined}
        hint={isText ? 'Text has no style.' : 'One value, written as all should be.'}
        value={value}
        onChange={onChange}
      />
      {styles.length > 0 && (
        <fieldset className="mt-3 flex min-w-0 flex-wrap gap-1.5">
          <legend className="eyebrow mb-1.5">Styles in this column</legend>
          {styles.map(({ example, share }) => (
            <Button
              key={example}
              small
              className="max-w-full"
              title={`${percent(share)} of the values are written like this`}
              aria-pressed={value === example}
              onClick={() => onChange(example)}
            >
              <span className="truncate">{example}</span>
              <span className="font-normal text-muted text-xs">{percent(share)}</span>
            </Button>
          ))}
        </fieldset>
      )}
    </div>
  );
}
