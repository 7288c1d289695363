// biome-ignore-all lint/suspicious/noArrayIndexKey: a file's rows and columns are known only by position

import { CellText } from '@/ui/cell/cell-text';
import { Scroller } from '@/ui/scroller';

export function PreviewTable({ titles, rows }: { titles: string[]; rows: string[][] }) {
  return (
    <Scroller role="region" aria-label="Preview" className="min-h-0 rounded-lg border">
      <table className="w-full border-separate border-spacing-0 text-left">
        <thead className="sticky top-0 bg-panel">
          <tr>
            {titles.map((title, position) => (
              <th
                key={position}
                className="max-w-72 truncate border-r border-b px-2.5 py-1.5 font-medium last:border-r-0"
              >
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((value, position) => (
                <td
                  key={position}
                  className="max-w-72 truncate border-r border-b px-2.5 py-1 last:border-r-0"
                >
                  <CellText value={value} quietBlank />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
