import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { fixSchema, type Rewriter, rewriterOf } from '@emend/fixes';
import { counted } from '@emend/text/words';
import { memoWeakly } from '@emend/values';
import { z } from 'zod';
import { MAX_CELLS } from '../../ledger/record';
import { Refusal } from '../../platform/refusal';
import { areLarge } from '../../platform/runs/heavy-work';
import { inBatches } from '../../platform/services/given';
import type { Services } from '../../platform/services/services';
import { columnOf, type TableHead } from '../../platform/table/head';
import { viewSchema, WHOLE_TABLE } from '../../platform/table/view';
import { field } from '../../platform/use-case';
import { readStyleRewriter, styleFixSchema } from './style-fix';
import { readCodeCounts, refuseFixError, type Scope } from './view-values';

const MAX_CHARACTERS = 200_000_000;
const MAX_SECONDS = 60;
/** Other requests get a turn this often. */
const SLICE_MS = 20;
const CHARACTERS_PER_LOOK = 200;
const BYTES_PER_CELL = 200;
const NO_ROWS: number[] = [];

export const fixRequestSchema = z.object({
  tableId: field.id,
  basedOn: field.index,
  view: viewSchema.default(WHOLE_TABLE),
  /** Null for every column that the person sees. */
  columnId: field.index.nullable(),
  fix: z.discriminatedUnion('kind', [...fixSchema.options, styleFixSchema]),
  /** The keys of the groups that were unticked. */
  except: z.array(z.string()).default([]),
});

/** The cells of one column that hold one value, and what the fix makes of it. */
export interface Group {
  readonly columnId: number;
  readonly before: string;
  readonly after: string;
  rows: number[];
}

/** By its value, so that it stays unticked whichever of its cells others edit. A value may be long. */
export const keyOf = ({ columnId, before }: Group) =>
  `${columnId}/${sha256().update(before).digest('base64').slice(0, 16)}`;

export const countCells = (groups: readonly Group[]) =>
  groups.reduce((sum, { rows }) => sum + rows.length, 0);

const tooLarge = (problem: string) =>
  new Refusal('tooLarge', `${problem} Narrow the view, and fix it in parts.`);

/** Tries the fix once on each distinct value. The largest groups come first. */
async function findGroups(
  services: Services,
  scope: Scope,
  columnIds: readonly number[],
  { apply }: Rewriter,
) {
  const groups: Group[] = [];
  let [cells, characters, spentMs, unclocked] = [0, 0, 0, 0];
  for (const [done, columnId] of columnIds.entries()) {
    const { texts, codes, rows, counts } = await readCodeCounts(services, scope, columnId);
    const found: Group[] = [];
    const placeOf = new Int32Array(texts.length).fill(-1);
    let sliceStart = performance.now();
    for (let code = 0; code < texts.length; code++) {
      if (counts[code] === 0) continue;
      const before = texts.at(code);
      const after = apply(before);
      if (after !== before) {
        placeOf[code] = found.push({ columnId, before, after, rows: NO_ROWS }) - 1;
        cells += counts[code];
        characters += counts[code] * (before.length + after.length);
        if (cells > MAX_CELLS) throw tooLarge(`One fix can change at most ${counted(MAX_CELLS, 'cell')}.`);
        if (characters > MAX_CHARACTERS) throw tooLarge('These cells hold too much text for one fix.');
      }
      // To read the clock takes longer than most fixes do.
      unclocked += 1 + before.length;
      if (unclocked < CHARACTERS_PER_LOOK) continue;
      unclocked = 0;
      if (performance.now() - sliceStart < SLICE_MS) continue;
      spentMs += performance.now() - sliceStart;
      if (spentMs > 1000 * MAX_SECONDS)
        throw tooLarge(`Trying this takes over ${counted(MAX_SECONDS, 'second')}.`);
      services.inHand?.report('Trying the fix', (done + code / texts.length) / columnIds.length);
      await setImmediate();
      sliceStart = performance.now();
    }
    for (const row of rows) {
      if (placeOf[codes[row]] < 0) continue;
      const group = found[placeOf[codes[row]]];
      if (group.rows !== NO_ROWS) group.rows.push(row);
      else {
        // Most have one row, and an array that is pushed to makes room for seventeen.
        group.rows = [row];
        groups.push(group);
      }
    }
  }
  groups.sort((a, b) => b.rows.length - a.rows.length);
  return { value: groups, bytes: 2 * characters + BYTES_PER_CELL * cells };
}

const sha256 = () => createHash('sha256');

/** Remembered, as each page of a preview gives it and the fix then checks it. */
const digestOf = memoWeakly((groups: readonly Group[]) => {
  const hash = sha256();
  for (const batch of inBatches(groups)) hash.update(JSON.stringify(batch));
  return hash.digest('hex');
});

export type FixRequest = z.output<typeof fixRequestSchema>;
type Fix = FixRequest['fix'];

/** A pattern can be slow on few values. */
export const isHeavy = ({ table }: Scope, fix: Fix) =>
  areLarge([table]) || (fix.kind === 'replace' && fix.isPattern);

const readRewriter = async (services: Services, table: TableHead, [columnId]: readonly number[], fix: Fix) =>
  fix.kind === 'style'
    ? readStyleRewriter(services, table, columnOf(table, columnId), fix.example)
    : rewriterOf(fix);

async function readGroups(services: Services, scope: Scope, columnIds: readonly number[], fix: Fix) {
  const key = `fix/${columnIds}/${scope.key}/${sha256().update(JSON.stringify(fix)).digest('base64')}`;
  const kept = services.cache.get<Group[]>(key);
  if (kept) return kept;
  // Not shared while it is worked out, so that whoever stops it stops only their own.
  const { value, bytes } = await readRewriter(services, scope.table, columnIds, fix)
    .then((rewriter) => findGroups(services, scope, columnIds, rewriter))
    .catch(refuseFixError);
  services.cache.set(key, value, bytes);
  return value;
}

/** What a fix would do to the table as the person saw it. The same digest means the same changes to the same cells. */
export async function planFix(services: Services, scope: Scope, request: FixRequest) {
  const [{ table }, { columnId, fix }] = [scope, request];
  if (columnId === null && fix.kind !== 'replace' && fix.kind !== 'spaces') {
    throw new Refusal('invalid', 'This fix works on one column at a time.');
  }
  const columnIds = (columnId === null ? table.columns : [columnOf(table, columnId)]).map(({ id }) => id);
  const groups = await readGroups(services, scope, columnIds, fix);
  const except = new Set(request.except);
  const chosen = except.size === 0 ? groups : groups.filter((group) => !except.has(keyOf(group)));
  const changedIds = new Set(chosen.map((group) => group.columnId));
  return {
    groups,
    chosen,
    rewriter: await readRewriter(services, table, columnIds, fix),
    columns: table.columns.filter(({ id }) => changedIds.has(id)),
    digest: digestOf(chosen),
  };
}
