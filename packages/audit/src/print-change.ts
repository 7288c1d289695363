import type { Change } from './format';

const areSame = (a: readonly unknown[], b: readonly unknown[]) =>
  a.length === b.length && a.every((item, place) => item === b[place]);

const endAlike = (a: Change, b: Change) =>
  a.by === b.by &&
  a.at === b.at &&
  a.why === b.why &&
  a.undoneAt === b.undoneAt &&
  areSame(a.approvals, b.approvals) &&
  areSame(a.about, b.about);

/** Gives a function that writes a change as a line of JSON. The longer part, its end, is mostly that of the line before. */
export function changePrinter(): (change: Change) => { start: string; end: Uint8Array } {
  let last: { change: Change; end: Uint8Array } | undefined;
  return (change) => {
    const { version, row, column, kind, imported, before, after } = change;
    if (!last || !endAlike(last.change, change)) {
      const { by, at, why, approvals, about, undoneAt } = change;
      last = {
        change,
        end: Buffer.from(`${JSON.stringify({ by, at, why, approvals, about, undoneAt }).slice(1)}\n`),
      };
    }
    const was = JSON.stringify(imported);
    const values = `"imported":${was},"before":${before === imported ? was : JSON.stringify(before)},"after":${JSON.stringify(after)}`;
    return {
      start: `{"version":${version},"row":${row},"column":${column},"kind":"${kind}",${values},`,
      end: last.end,
    };
  };
}
