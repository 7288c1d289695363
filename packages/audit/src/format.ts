// A release's fingerprint covers every byte that these schemas and the README give rise to. To change any of
// them, raise `FORMAT_VERSION`, and go on writing the old format for the releases that were frozen in it.
import { z } from 'zod';

export const FORMAT = 'emend-audit-pack';
/**
 * Format 2 adds redos, and undos that take columns away. Format 3 adds steps, and loads that append or update. A history
 * is written in the first format that can hold it.
 */
export const FORMAT_VERSION = 3;

export const ENTRY = {
  readme: 'README.txt',
  manifest: 'manifest.json',
  changes: 'changes.jsonl',
  history: 'history.jsonl',
  released: 'released.csv',
  hashes: 'SHA256SUMS',
} as const;

/** Only in a pack whose history has steps. */
export const LAYOUTS = 'layouts.jsonl';

/** The most row numbers that a table can have given out. */
export const MAX_ROW = 2 ** 28;

const version = z.int32().positive();
/** Rows and columns count from 1, as on screen. */
const row = z.int().positive().max(MAX_ROW);
const column = z
  .int()
  .positive()
  .max(2 ** 16);
const count = z.int().nonnegative();

const originalSchema = z.strictObject({
  /** Of the action that loaded it. */
  version,
  name: z.string(),
  settings: z.record(z.string(), z.union([z.string(), z.number()])),
  /** For each column of the file, the table's column that it went into, if any. */
  columns: z.array(z.strictObject({ header: z.string(), column: column.nullable() })),
  /** If it appends or updates, the load that it adds to. */
  buildsOn: version.optional(),
});

export const manifestSchema = z.strictObject({
  format: z.literal(FORMAT),
  formatVersion: z.literal([1, 2, FORMAT_VERSION]),
  release: z.strictObject({
    table: z.string(),
    name: z.string(),
    note: z.string().nullable(),
    by: z.string(),
    at: z.string(),
    version,
    rowCount: count,
    changedCount: count,
    unresolvedCount: count,
  }),
  originals: z.array(originalSchema).min(1),
});

/** A line of the history: one changeset. */
export const actionSchema = z.strictObject({
  version,
  kind: z.string(),
  by: z.string(),
  role: z.string(),
  at: z.string(),
  summary: z.string(),
  note: z.string().nullable(),
  /** If that is an undo too, this is a redo. */
  undoes: version.nullable(),
  /** The undo of a load takes away the columns that no other load brought. */
  dropsColumns: z.literal(true).optional(),
  /** Of its layout, if it has one, and its lines among the changes. */
  changesSha256: z.string(),
});

const entryName = z.string().regex(/^(steps|layouts)\/\d[\w.-]*$/);

/** What the steps make of the file in force, from this version until the next layout. */
export const layoutSchema = z.strictObject({
  version,
  columns: z.array(z.strictObject({ column, header: z.string() })),
  /** The entries that hold each step, and what it decided about the rows. */
  script: z.array(z.strictObject({ step: entryName, plan: entryName })),
  /** The entry that numbers its rows. Null where they are the file's. */
  rows: entryName.nullable(),
});

export const packedStepSchema = z.strictObject({
  /** Of the action that made it. */
  version,
  step: z.unknown(),
  /** What the step calls each column that it names. */
  columns: z.array(z.strictObject({ name: z.string(), column })),
  /** The columns that it makes, in order. */
  makes: z.array(column),
});

/** What somebody or something decided. The other kinds of change follow from these. */
export const DECIDED = ['applied', 'confirmed', 'overturned', 'returned', 'withdrawn'] as const;

export const changeSchema = z.strictObject({
  version,
  row,
  column,
  kind: z.enum([...DECIDED, 'undone', 'redone', 'carried', 'lapsed', 'reshaped']),
  imported: z.string(),
  before: z.string(),
  after: z.string(),
  by: z.string(),
  at: z.string(),
  why: z.string(),
  approvals: z.array(z.strictObject({ version, by: z.string(), at: z.string() })),
  /** The versions of this cell's earlier changes that it confirms, takes back, undoes, redoes, carries or ends. */
  about: z.array(version),
  undoneAt: version.nullable(),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type Original = z.infer<typeof originalSchema>;
export type Action = Omit<z.infer<typeof actionSchema>, 'changesSha256'>;
export type Layout = z.infer<typeof layoutSchema>;
export type PackedStep = z.infer<typeof packedStepSchema>;
export type Change = z.infer<typeof changeSchema>;

/** A name that is safe to unpack anywhere. The manifest has the real one. */
export function originalEntry({ version, name }: Original): string {
  const safe = name.replace(/[^\w.-]+/g, '_').replace(/\.+$/, '');
  return `originals/${version}-${safe.slice(-80)}`;
}

export const rowsEntry = ({ version }: Original): string => `originals/${version}.rows.txt`;

export const entriesOfLayout = ({ script, rows }: Layout): string[] => [
  ...script.flatMap(({ step, plan }) => [step, plan]),
  ...(rows ? [rows] : []),
];

export function formatOf(
  actions: readonly Action[],
  originals: readonly Original[],
): Manifest['formatVersion'] {
  if (actions.some(({ kind }) => kind === 'step') || originals.some(({ buildsOn }) => buildsOn)) return 3;
  return actions.some(({ undoes, dropsColumns }) => dropsColumns || (undoes && actions[undoes - 1].undoes))
    ? 2
    : 1;
}

const README_OF_STEPS = `
If steps have reshaped the table, the pack also has these, with their hashes:

  steps/          Each step, undone or not.
  layouts.jsonl   For each action that changed the table's shape: the steps
                  that then ran on the file, and the columns that they gave.
  layouts/        The rows that each step chose, and the numbers of the rows
                  that came out.
`;

export const readme = (formatVersion: number) => `Emend audit pack, format ${formatVersion}

This is the evidence for one release of a table: what was loaded, what was
changed, and what came out.

  released.csv    The table as it was released.
  originals/      Each file that was loaded, byte for byte. Beside it, a list
                  gives the table's number for each of its rows.
  manifest.json   The release, and how each file was read and mapped.
  history.jsonl   Every action in order, undone or not: who, when and what.
  changes.jsonl   Every change to a cell: before, after, who, when, why, and
                  who approved it.
  SHA256SUMS      The SHA-256 of each of the above.
${formatVersion < 3 ? '' : README_OF_STEPS}
To replay the changes on the original files and compare with released.csv:

  emend verify PACK.zip --expect FINGERPRINT

The fingerprint is the SHA-256 of SHA256SUMS. Take it from the release's page,
or from a record made at the time, and not from whoever gave you this pack:
a pack that was rewritten throughout can still agree with itself.

A pack shows how the table came about. It does not show that its values are true.
`;
