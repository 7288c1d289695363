import { agreeingExamples, type Example, learnFixes, rewriterOf, type ValueCounts } from '@emend/fixes';
import { markedRows } from '@emend/table';
import { inTurns } from '@emend/table/explore';
import { authorise } from '../../access/authorise';
import { lookUp } from '../../ledger/look-up';
import { columnOf, type TableHead } from '../../platform/table/head';
import { inForce } from '../../platform/table/in-force';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { fixRequestSchema } from './plan-fix';
import { readCodeCounts, readScope } from './view-values';

const LATEST_CHANGESETS = 6;

/** The single cells that the actor has edited or confirmed in the column since they last did anything else, newest first. */
async function readLatestEdits({ db, actor }: SignedInContext, table: TableHead, columnId: number) {
  const latest = await db.$queryRaw<(Example & { version: number; isByHand: boolean | null })[]>`
    SELECT c.version, coalesce(r.before, d.value) AS before, d.value AS after,
           d."columnId" = ${columnId} AND r.pattern IS NULL AND count(*) OVER (PARTITION BY c.version) = 1 AS "isByHand"
    FROM (
      SELECT * FROM "Changeset" c
      WHERE "tableId" = ${table.id}::uuid AND "authorId" = ${actor.id} AND kind NOT IN ('undo', 'program')
        AND version > ${table.loadedAt} AND version <= ${table.version}
        AND ${inForce('c')}
      ORDER BY version DESC LIMIT ${LATEST_CHANGESETS}) c
    LEFT JOIN LATERAL (
      SELECT * FROM "Decision"
      WHERE c.kind = 'edit' AND "tableId" = c."tableId" AND version = c.version AND NOT "isAutomatic" LIMIT 2) d ON true
    LEFT JOIN ${lookUp('Repair', 'd', 'd."repairVersion"')} r ON true
    ORDER BY c.version DESC`;
  const end = latest.findIndex(({ isByHand }) => !isByHand);
  return end < 0 ? latest : latest.slice(0, end);
}

/** An offer follows every edit unasked, so it is judged by this many of the column's values. */
const VALUES_TRIED = 5000;

type CodeCounts = Awaited<ReturnType<typeof readCodeCounts>>;

function sampleOf({ texts, counts }: CodeCounts): ValueCounts {
  const codes = markedRows(counts);
  const step = Math.ceil(codes.length / VALUES_TRIED);
  const sample = new Map<string, number>();
  for (let at = 0; at < codes.length; at += step) sample.set(texts.at(codes[at]), counts[codes[at]]);
  return sample;
}

/** The best rule for the examples, if the column bears it out and it reaches beyond the cells identical to the last. */
async function ruleOffer(examples: Example[], column: CodeCounts) {
  const [best] = learnFixes(examples, sampleOf(column));
  if (!best?.isConvincing) return null;
  const { apply } = rewriterOf(best.fix);
  const { texts, counts } = column;
  let cellCount = 0;
  await inTurns(0, counts.length, (start, end) => {
    for (let code = start; code < end; code++) {
      const value = texts.at(code);
      if (counts[code] > 0 && apply(value) !== value) cellCount += counts[code];
    }
  });
  return { title: best.title, examples, cellCount };
}

/** What would carry the actor's last correction in a column to the rest of the view. */
export const offerFixes = defineUseCase(
  fixRequestSchema.pick({ tableId: true, view: true }).extend({ columnId: field.index }),
  async (context, { tableId, view, columnId }) => {
    const { table } = await authorise(context, tableId, 'repair');
    const edits = await readLatestEdits(context, table, columnOf(table, columnId).id);
    const examples = agreeingExamples(edits.map(({ before, after }) => ({ before, after })));
    if (examples.length === 0) return null;
    const column = await readCodeCounts(context, await readScope(context, table, view), columnId);
    const [{ before: from, after: to }] = examples;
    const cellCount = column.counts[column.texts.indexOf(from)];
    return {
      /** Of the edit that the offer follows. */
      version: edits[0].version,
      identical: cellCount ? { from, to, cellCount } : null,
      rule: await ruleOffer(examples, column),
    };
  },
);
