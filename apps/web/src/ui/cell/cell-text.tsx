import { visiblePieces } from './visible-text';

/** A value with nothing hidden: odd spaces and control characters show, and so does a blank. */
export function CellText({ value, quietBlank = false }: { value: string; quietBlank?: boolean }) {
  if (value === '') return quietBlank ? null : <span className="text-muted italic">blank</span>;
  return (
    <bdi>
      {visiblePieces(value).map(({ start, text, name }) =>
        name ? (
          <span
            key={start}
            title={name}
            className="rounded-xs bg-[color-mix(in_srgb,var(--color-warn)_20%,var(--color-page))] px-0.5 text-warn"
          >
            {text}
          </span>
        ) : (
          text
        ),
      )}
    </bdi>
  );
}
