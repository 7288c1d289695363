import { valueAt } from '@emend/table';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readColumns, stateAt } from '../../ledger/snapshot/column-snapshot';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { Cache } from '../../platform/services/cache';
import { atVersion, readHead } from '../../platform/table/head';
import { importRows, setUpFile } from '../../testing';

const { ada } = await setUpFile();

const HEADER = ['key', 'x', 'y'];

/** Plain arrays, by business key. It knows nothing of row ids. Entry `n` is version `n`. */
class Model {
  entries;

  constructor(file: string[][]) {
    this.entries = [null, { file }];
  }

  get version() {
    return this.entries.length - 1;
  }

  live(at = this.version) {
    const past = this.entries.slice(0, at + 1).map((entry, version) => ({ ...entry, version }));
    return past.filter(
      ({ version, undoes }) => version > 0 && !undoes && !past.some((e) => e.undoes === version),
    );
  }

  file(at = this.version): string[][] {
    return this.live(at).findLast(({ file }) => file).file;
  }

  /** Each cell as its value, and whether someone stands behind it. */
  at(version = this.version) {
    const writes = this.live(version).flatMap(({ writes = [] }) => writes);
    return this.file(version).map((row) =>
      row.map((imported, column) => {
        const last = writes.findLast(
          (w) => w.key === row[0] && w.column === column && w.imported === imported,
        );
        return { value: last?.value ?? imported, isDecided: last !== undefined };
      }),
    );
  }

  write(place: number, column: number, value: string) {
    const row = this.file()[place];
    return { key: row[0], column, imported: row[column], value };
  }
}

const imported = fc.constantFrom('a', 'a', 'b', '');
const file = fc.uniqueArray(fc.tuple(fc.constantFrom('1', '2', '3', '4'), imported, imported), {
  minLength: 2,
  selector: ([key]) => key,
});
const column = fc.constantFrom(1, 2);
const anyStep = fc.oneof(
  fc.record({ kind: fc.constant('edit'), pick: fc.nat(), column }),
  fc.record({ kind: fc.constant('repair'), column }),
  fc.record({ kind: fc.constant('reload'), file }),
  fc.record({ kind: fc.constant('undo'), pick: fc.nat() }),
);

const idsOf = async ({ tableId }) =>
  (await readPresentRows(ada, await readHead(ada.db, tableId))).inFileOrder;

const steps = {
  async edit(table, model, { pick, column }) {
    const [place, value] = [pick % model.file().length, `edit ${model.version}`];
    await table.set((await idsOf(table))[place], column, value);
    model.entries.push({ writes: [model.write(place, column, value)] });
  },
  /** A run proposes something for every cell of a column, and all that is still open is accepted. */
  async repair(table, model, { column }) {
    const after = `repair ${model.version}`;
    const proposals = [...(await idsOf(table))].sort().map((row) => ({ row, after }));
    const accepting = table.decide(
      'accept',
      await table.propose(HEADER.map((_, c) => (c === column ? proposals : []))),
      column,
    );
    const writes = model
      .at()
      .flatMap((row, place) => (row[column].isDecided ? [] : model.write(place, column, after)));
    if (writes.length === 0) return expect(accepting).rejects.toMatchObject({ code: 'conflict' });
    await accepting;
    model.entries.push({ writes });
  },
  async reload(table, model, { file }) {
    await table.reload([HEADER, ...file]);
    model.entries.push({ file });
  },
  async undo(table, model, { pick }) {
    const { version } = model.live()[pick % model.live().length];
    if (version === 1) return expect(table.undo(1)).rejects.toMatchObject({ code: 'conflict' });
    await table.undo(version);
    model.entries.push({ undoes: version });
  },
};

async function readAt(services, tableId: string, version: number) {
  const table = atVersion(await readHead(services.db, tableId), version);
  const [snapshots, { inFileOrder }] = await Promise.all([
    readColumns(services, table),
    readPresentRows(services, table),
  ]);
  return Array.from(inFileOrder, (row) =>
    snapshots.map((snapshot) => ({
      value: valueAt(snapshot.current, row),
      isDecided: stateAt(snapshot, row).verdict === 'right',
    })),
  );
}

test('edits, repairs, reloads and undos give what plain arrays give, at every version', async () => {
  const property = fc.asyncProperty(
    file,
    fc.array(anyStep, { minLength: 16, maxLength: 24 }),
    async (first, history) => {
      const table = await importRows(ada, [HEADER, ...first]);
      const model = new Model(first);
      const check = async (cache: Cache, version: number) =>
        expect(await readAt({ ...ada, cache }, table.tableId, version)).toEqual(model.at(version));
      for (const step of history) {
        await steps[step.kind](table, model, step);
        await check(ada.cache, model.version);
      }
      expect(await table.version()).toBe(model.version);
      expect(await table.rows()).toEqual(model.at().map((row) => row.map(({ value }) => value)));
      for (let version = 1; version <= model.version; version++) {
        await Promise.all([check(ada.cache, version), check(new Cache(), version)]);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 10, endOnFailure: true });
});
