// The app, the command and the audit pack run a recipe in different ways: on stored columns by row id, on a stream of
// chunks, and by stored plans. They must give the same bytes.
import { randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { verifyPack } from '@emend/audit';
import { sha256Of } from '@emend/audit/testing';
import { seededRandom } from '@emend/table';
import { expect, test, vi } from 'vitest';
import { apply } from '../apps/cli/src/recipes/apply';
import { scratch } from '../apps/cli/src/testing/command';
import { Refusal } from '../packages/core/src/platform/refusal';
import {
  csvOf,
  exportedCsv,
  freeze,
  importText,
  packOf,
  reloadText,
} from '../packages/core/src/publishing/releases/testing/files';
import { setUpFile, takeStep } from '../packages/core/src/testing';
import * as useCases from '../packages/core/src/use-cases';
import { randomRows, randomStep } from '../packages/recipe/src/testing/random-steps';

const { ada } = await setUpFile();

const HEADER = ['id', 'a', 'b', 'c'];
const [FIRST_SEED, SEEDS] = [Number(process.env.EMEND_MODEL_SEED ?? 1), Number(process.env.EMEND_SEEDS ?? 4)];

test.each(Array.from({ length: SEEDS }, (_, at) => FIRST_SEED + at))(
  'recipe %i gives the same bytes everywhere',
  async (seed) => {
    vi.spyOn(console, 'log').mockReturnValue();
    const random = seededRandom(seed);
    const rows = randomRows(random, 3, 24).map((row, at) => [`k${at}`, ...row]);
    const fileOf = (some: string[][]) => csvOf([HEADER, ...some]);
    const path = scratch();
    const table = await importText(ada, fileOf(rows.slice(0, 10)));
    const { person, tableId } = table;

    for (let count = 0; count < 6; ) {
      const { columns } = await useCases.getTable(person, { tableId });
      const step = randomStep(
        random,
        columns.map(({ title }) => title),
      );
      try {
        await takeStep(table, step);
        count++;
      } catch (error) {
        // Such as a view with no rows.
        if (!(error instanceof Refusal)) throw error;
      }
    }
    const { text: recipe, leftOut } = await useCases.exportRecipe(person, { tableId });
    expect(leftOut).toEqual([]);
    await writeFile(path('recipe.json'), recipe);

    async function expectSameBytes(name: string, given: string[][], cleaned = table) {
      await writeFile(path('in.csv'), fileOf(given));
      await apply(path('recipe.json'), path('in.csv'), { out: path(`${name}.csv`), separator: ',' });
      const applied = await readFile(path(`${name}.csv`), 'utf8');
      expect(await exportedCsv(cleaned), `${name}\n${fileOf(given)}\n${recipe}`).toBe(applied);
      const { sha256 } = await verifyPack(new Blob([await packOf(cleaned, await freeze(cleaned, name))]));
      expect(sha256).toBe(sha256Of(applied));
    }
    await expectSameBytes('made', rows.slice(0, 10));
    // Some rows stay, some change, some leave and some are new.
    const next = rows
      .slice(3, 18)
      .map((row, at) => (at % 3 === 0 ? row.with(1 + (at % 2), rows[at + 1][1]) : row));
    await reloadText(table, fileOf(next));
    await expectSameBytes('loaded', next);
    await reloadText(table, fileOf(rows.slice(18)), { mode: 'append' });
    await expectSameBytes('appended', [...next, ...rows.slice(18)]);
    await table.undo(await table.version());
    await expectSameBytes('undone', next);

    const other = await importText(ada, fileOf(next));
    const request = {
      tableId: other.tableId,
      basedOn: 1,
      source: { text: recipe },
      idempotencyKey: randomUUID(),
    };
    await useCases.applyRecipe(other.person, request);
    await expectSameBytes('other', next, other);
  },
);
