import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { tableFromRows } from '@emend/table';
import { Replay } from '../replay';
import { type PackContents, writePack } from '../write-pack';
import { sha256Of } from './alter-pack';

const at = '2025-05-31T12:00:00.000Z';
const action = (kind, summary, undoes = null) => ({
  kind,
  by: 'Ada',
  role: 'admin',
  at,
  summary,
  note: null,
  undoes,
});
const write = (version, row, value) => ({
  version,
  row,
  column: 2,
  kind: 'applied' as const,
  value,
  by: 'Ada',
  why: 'A typo',
  isApproved: true,
  takesBack: [],
});

const FILES = {
  1: { name: '../May 2025.csv', rows: [1, 2, 3], towns: ['Hul', 'York', 'Leds'] },
  6: { name: 'June.csv', rows: [3, 1, 4], towns: ['Lids', 'Hul', 'Bath'] },
};

/** Of three fixes, one is undone, one is carried over to the next file, and one lapses with it. */
export async function exampleContents(): Promise<PackContents> {
  const actions = [
    action('import', 'Imported May'),
    ...['Hul', 'York', 'Leds'].map((town) => action('edit', `Changed ${town}`)),
    action('undo', 'Undid York', 3),
    action('import', 'Loaded June'),
  ].map((action, place) => ({ version: place + 1, ...action }));
  const replay = new Replay(actions, async (version) => {
    const { rows, towns } = FILES[version];
    return { rows, has: (row) => rows.includes(row), valueAt: (row) => towns[rows.indexOf(row)] };
  });
  await replay.play(Readable.from([[write(2, 1, 'Hull'), write(3, 2, 'Ely'), write(4, 3, 'Leeds')]]));
  const originals = Object.entries(FILES).map(([version, { name, rows, towns }]) => {
    const text = `id;town\n${rows.map((row, place) => `k${row};${towns[place]}\n`).join('')}`;
    return {
      version: Number(version),
      name,
      sha256: sha256Of(text),
      settings: { format: 'csv', separator: ';', encoding: 'utf-8', headerLine: 1 },
      columns: ['id', 'town'].map((header, place) => ({ header, column: place + 1 })),
      bytes: () => Readable.from([Buffer.from(text)]),
      rows: async () => rows,
    };
  });
  const rows = [
    ['k3', 'Lids'],
    ['k1', 'Hull'],
    ['k4', 'Bath'],
  ];
  return {
    release: {
      table: 'Depots',
      name: 'June',
      note: null,
      by: 'Ada',
      at,
      version: 6,
      rowCount: 3,
      changedCount: 1,
      unresolvedCount: 0,
    },
    originals,
    actions,
    layouts: [],
    parts: new Map(),
    changes: async () => replay.changes,
    released: { table: tableFromRows(['id', 'town'], rows), setAside: [] },
  };
}

export const examplePack = async () => buffer(writePack(await exampleContents()));
