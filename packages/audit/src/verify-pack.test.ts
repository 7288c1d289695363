import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { writeTable } from '@emend/formats';
import { expect, test } from 'vitest';
import { hashPack, Mismatch, verifyPack, writePack } from './index';
import { alterPack, editLines, exampleContents, examplePack, jsonLines, sha256Of, unpack } from './testing';

const pack = await examplePack();
const verify = (bytes, options?) => verifyPack(new Blob([bytes]), options);
const { fingerprint } = await hashPack(await exampleContents());

async function problemOf(bytes, options?) {
  const error = await verify(bytes, options).catch((error) => error);
  expect(error).toBeInstanceOf(Mismatch);
  return error.message;
}

const swap = (from, to) => (text) => text.replace(from, to);
const setLine = (line, fields) => editLines((lines) => Object.assign(lines[line - 1], fields));
const editManifest = (edit) => (text) => {
  const manifest = JSON.parse(text);
  edit(manifest);
  return JSON.stringify(manifest);
};

test('a pack verifies, and has the fingerprint that was worked out without it', async () => {
  expect(await verify(pack, { expect: fingerprint })).toMatchObject({
    fileCount: 2,
    changeCount: 6,
    fingerprint,
  });
  const entries = await unpack(pack);
  expect(sha256Of(entries.SHA256SUMS)).toBe(fingerprint);
  expect(Object.keys(entries)).toContain('originals/1-.._May_2025.csv');
  expect(
    jsonLines(entries['changes.jsonl']).map(({ kind, before, after }) => `${kind} ${before} ${after}`),
  ).toEqual([
    'applied Hul Hull',
    'applied York Ely',
    'applied Leds Leeds',
    'undone Ely York',
    'carried Hul Hull',
    'lapsed Leeds Lids',
  ]);
});

// If this fails, releases that are already frozen would no longer have the fingerprints on their pages.
test('format 1 has not moved', () => {
  expect(fingerprint).toMatchInlineSnapshot(
    `"79a86d19a3724e6aa433df66c7078e3522e020fe110fe9f97108c600ad61585e"`,
  );
});

test.each([
  [
    'a change’s before',
    { 'changes.jsonl': setLine(1, { before: 'Hal' }) },
    'line 1 (version 2, applied in row 1, column "town"): "before" is "Hal", but the replay gives "Hul"',
  ],
  [
    'an undone change’s after',
    { 'changes.jsonl': setLine(2, { after: 'Rye' }) },
    'line 4 (version 5, undone in row 2, column "town"): "before" is "Ely", but the replay gives "Rye"',
  ],
  [
    'a fix and its carrying',
    { 'changes.jsonl': swap(/Hull/g, 'Hell') },
    'released.csv has "Hull" in row 1, column "town" (data row 2 of that file), but the replay gives "Hell", from changes.jsonl, line 1 (version 2)',
  ],
  [
    'a lapsed fix said to be carried',
    { 'changes.jsonl': setLine(6, { kind: 'carried' }) },
    'the replay has version 6, lapsed in row 3',
  ],
  [
    'who approved',
    { 'changes.jsonl': setLine(1, { approvals: [{ version: 2, by: 'Bo', at: '' }] }) },
    'line 1 (version 2, applied in row 1, column "town"): "approvals"',
  ],
  [
    'who made a change',
    { 'changes.jsonl': setLine(2, { by: 'Bo' }) },
    'The lines of version 3 in changes.jsonl',
  ],
  [
    'a change and its undo left out',
    { 'changes.jsonl': swap(/.*Ely.*\n/g, '') },
    'The lines of version 3 in changes.jsonl',
  ],
  [
    'the last change left out',
    { 'changes.jsonl': editLines((lines) => lines.pop()) },
    'ends where the replay has version 6, lapsed',
  ],
  [
    'a change twice',
    { 'changes.jsonl': editLines((lines) => lines.push(lines[5])) },
    'line 7 (version 6, lapsed in row 3, column "town"): the replay has no more',
  ],
  [
    'changes out of order',
    { 'changes.jsonl': editLines((lines) => lines.reverse()) },
    'version 3 to row 2, column 2 is out of order',
  ],
  ['a line that is not JSON', { 'changes.jsonl': swap('{', '') }, 'changes.jsonl, line 1 is not JSON'],
  [
    'a row that is not a number',
    { 'changes.jsonl': setLine(3, { row: 'x' }) },
    'line 3 is not in the pack’s format: row',
  ],
  ['an action’s author', { 'history.jsonl': setLine(2, { by: 'Bo' }) }, '"approvals"'],
  [
    'an action left out',
    { 'history.jsonl': editLines((lines) => lines.splice(2, 1)) },
    'history.jsonl, line 3 is version 4',
  ],
  ['an undo of the first file', { 'history.jsonl': setLine(5, { undoes: 1 }) }, 'cannot undo version 1'],
  [
    'a released cell',
    { 'released.csv': swap('Bath', 'Rye') },
    'has "Rye" in row 4, column "town" (data row 3 of that file), but the replay gives "Bath", from originals/6-June.csv',
  ],
  ['a released header', { 'released.csv': swap('town', 'city') }, 'released.csv is headed ["id","city"]'],
  [
    'a released row',
    { 'released.csv': swap('k4,Bath\n', '') },
    'released.csv has 2 rows, but the replay gives 3',
  ],
  ['the released quoting', { 'released.csv': swap('Bath', '"Bath"') }, 'but not its bytes'],
  [
    'an original cell',
    { 'originals/1-.._May_2025.csv': swap('York', 'Rye') },
    '"imported" is "York", but the replay gives "Rye"',
  ],
  [
    'an original header',
    { 'originals/6-June.csv': swap('town', 'city') },
    'Column 2 of originals/6-June.csv is headed "city"',
  ],
  [
    'an original that cannot be read',
    { 'originals/6-June.csv': swap('Bath', '"Bath') },
    'originals/6-June.csv cannot be read',
  ],
  ['the rows of a file', { 'originals/6.rows.txt': swap('4', '1') }, 'originals/6.rows.txt, line 3'],
  [
    'a count',
    { 'manifest.json': editManifest(({ release }) => release.changedCount++) },
    '"changedCount" is 2, but the replay gives 1',
  ],
  ['a setting', { 'manifest.json': swap('"utf-8"', '"morse"') }, 'bad setting for originals/1-'],
  [
    'a newer format',
    { 'manifest.json': () => '{"format":"emend-audit-pack","formatVersion":4}', SHA256SUMS: null },
    'is in format 4',
  ],
  ['a missing entry', { 'originals/6-June.csv': null }, 'originals/6-June.csv is missing'],
  ['a missing manifest', { 'manifest.json': null }, 'manifest.json is missing'],
  ['an extra entry', { 'notes.txt': () => 'Hello' }, '"notes.txt" does not belong'],
])('with the hashes recomputed, it names %s', async (_, edits, message) => {
  expect(await problemOf(await alterPack(pack, edits))).toContain(message);
});

test('with the hashes as they were, it names whichever entry was altered, dropped or added', async () => {
  const problemWith = async (edits) => problemOf(await alterPack(pack, edits, { keepHashes: true }));
  for (const name of Object.keys(await unpack(pack))) {
    expect(await problemWith({ [name]: (text) => `${text} ` })).toContain(name);
    expect(await problemWith({ [name]: null })).toBe(`${name} is missing from the pack.`);
  }
  expect(await problemWith({ extra: () => 'a' })).toContain('"extra"');
  expect(await problemWith({ SHA256SUMS: swap(/.*README.*\n/, '') })).toContain('no hash for README.txt');
});

test('a pack that is rewritten throughout agrees with itself, but not with its fingerprint', async () => {
  const contents = await exampleContents();
  const rewritten = await buffer(writePack({ ...contents, release: { ...contents.release, by: 'Bo' } }));
  await verify(rewritten);
  expect(await problemOf(rewritten, { expect: fingerprint })).toContain(`not ${fingerprint}`);
});

test('a ZIP that is cut off, damaged or ambiguous is refused', async () => {
  for (const length of [0, 10, pack.length >> 1, pack.length - 1]) {
    expect(await problemOf(pack.subarray(0, length))).toContain('not a whole ZIP');
  }
  const damaged = Buffer.from(pack).fill(
    0xff,
    pack.indexOf('changes.jsonl') + 80,
    pack.indexOf('changes.jsonl') + 120,
  );
  expect(await problemOf(damaged)).toContain('changes.jsonl');
  const twice = (await alterPack(pack, { 'released.cs_': () => 'a' }, { keepHashes: true })).toString(
    'latin1',
  );
  expect(await problemOf(Buffer.from(twice.replaceAll('released.cs_', 'released.csv'), 'latin1'))).toMatch(
    /duplicate/i,
  );
});

test.each(['xlsx', 'jsonl', 'parquet'])('an original in %s is read as it was imported', async (format) => {
  const { release, originals, actions, released } = await exampleContents();
  const original = {
    ...originals[0],
    name: 'May',
    settings: { format },
    async *bytes() {
      yield* await writeTable(released.table, { format });
    },
  };
  const contents = {
    originals: [original],
    actions: actions.slice(0, 1),
    changes: async () => [],
    layouts: [],
    parts: new Map(),
    released,
  };
  const bytes = await buffer(
    writePack({ ...contents, release: { ...release, version: 1, changedCount: 0 } }),
  );
  expect(await verify(bytes)).toMatchObject({ fileCount: 1 });
});

test('a fault while a pack is written reaches its reader, and one who stops reading stops the writing', async () => {
  const contents = await exampleContents();
  const withBytes = (bytes) => writePack({ ...contents, originals: [{ ...contents.originals[0], bytes }] });
  const failing = () => Readable.from([1]).map(() => Promise.reject(new Error('Gone')));
  await expect(buffer(withBytes(failing))).rejects.toThrow('Gone');

  let state = 'waiting';
  async function* endless() {
    try {
      for (state = 'reading'; ; ) yield crypto.getRandomValues(new Uint8Array(65_536));
    } finally {
      state = 'closed';
    }
  }
  for await (const _ of withBytes(endless)) if (state === 'reading') break;
  await expect.poll(() => state).toBe('closed');
});
