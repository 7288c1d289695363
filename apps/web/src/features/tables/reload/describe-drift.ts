import { counted, listed, percent } from '@emend/text/words';
import type { Comparison } from './use-loads';

export function describeDrift(drift: Comparison['drift'][number]): string {
  const { title } = drift;
  switch (drift.kind) {
    case 'newColumn':
      return `${title} is a new column.`;
    case 'missingColumn':
      return `${title} is missing from the file.`;
    case 'moreBlanks':
      return `${title} is blank in ${percent(drift.shareNow)} of the new and changed rows, up from ${percent(drift.shareBefore)}.`;
    default: {
      const examples = listed(drift.examples.map((value) => `“${value}”`));
      const what = drift.kind === 'newFormat' ? 'format' : 'category';
      return `${title} has a new ${what} in ${counted(drift.count, 'cell')}, such as ${examples}.`;
    }
  }
}
