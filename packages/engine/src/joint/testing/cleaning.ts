import { valueAt } from '@emend/table';
import { methods } from '../../methods';
import { OPTIONS, spelledOut, withTruth } from '../../testing/deliveries';

/** Cleans `seen`, with the given rows labelled from `right`. Lists what it says of the other rows. */
export async function cleaned(header, seen, right = seen, labelled = [], options = {}) {
  const { dirty, label } = withTruth(header, seen, right);
  const findings = await methods.joint
    .open(dirty, { ...OPTIONS, ...options })
    .clean(labelled.map(label))
    .then(spelledOut);
  const all = (key) =>
    findings.flatMap((found, column) =>
      found[key]
        .filter(({ row }) => !labelled.includes(row))
        .map((each) => ({ ...each, column, before: valueAt(dirty.columns[column], each.row) })),
    );
  const proposals = all('proposals');
  return {
    findings,
    proposals,
    flags: all('flags'),
    changes: [...new Set(proposals.map(({ before, after }) => `${before} → ${after}`))],
  };
}

/** A table of row numbers and one column. Each entry is a value, or `[seen, right]`. */
export function cleanedColumn(title, entries, labelled = [], options = {}) {
  const side = (at) => entries.map((entry, row) => [`R${row}`, [entry].flat().at(at)]);
  return cleaned(['Row', title], side(0), side(-1), labelled, options);
}
