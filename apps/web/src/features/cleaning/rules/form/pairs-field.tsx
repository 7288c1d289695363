import { type ColumnChoice, ColumnField } from '@/features/tables/selection/column-fields';
import { LinesField } from './lines-field';

interface Pair {
  column: number;
  reference: number;
}

/** Some of a table's columns, each with its counterpart in another. `link` stands between the two. */
export function PairsField({
  own,
  other,
  link,
  ...lines
}: {
  own: readonly ColumnChoice[];
  other: readonly ColumnChoice[];
  link: string;
  legend: string;
  noun: string;
  items: readonly Pair[];
  next: Pair | undefined;
  onChange: (pairs: Pair[]) => void;
}) {
  return (
    <LinesField {...lines}>
      {(pair, change, name) => (
        <div className="grid grid-cols-[1fr_6rem_1fr] items-center gap-2">
          <ColumnField
            hideLabel
            label={`Column of ${name}`}
            columns={own}
            value={pair.column}
            onChange={(column) => change({ ...pair, column })}
          />
          <span className="text-center text-muted">{link}</span>
          <ColumnField
            hideLabel
            label={`Counterpart of ${name}`}
            columns={other}
            value={pair.reference}
            onChange={(reference) => change({ ...pair, reference })}
          />
        </div>
      )}
    </LinesField>
  );
}
