import { RECIPE_FORMAT, RECIPE_VERSION } from '@emend/recipe/schema';
import type { Random } from '@emend/table';
import { oneOf } from './fault';
import type { MadeColumn } from './model';
import { BATCH, HEADER, TAG, type Work } from './work';

const CITY = HEADER.indexOf('City');

/** Labels repair its source, so the step has decisions to carry. */
function newColumn(work: Work, isFormula: boolean) {
  const title = `Made ${work.writes.length}`;
  const adds: MadeColumn = { title, source: CITY, make: (value) => (isFormula ? `In ${value}` : value) };
  const step = isFormula
    ? { kind: 'formula' as const, column: 'City', into: title, formula: '"In " & [City]' }
    : { kind: 'duplicate' as const, column: 'City', into: title };
  return { adds, step };
}

/** A formula goes to a worker, and a copy is made by the web process. Gives its version and its column. */
export const takeStep = (work: Work, isFormula: boolean) =>
  work.insist(async (basis) => {
    const { adds, step } = newColumn(work, isFormula);
    const version = await work.write(work.team.curator, 'applyStep', { ...basis, step }, { adds });
    return version && { version, title: adds.title };
  });

/** A regular expression sends it to a worker, however small the table. */
export const fixInBulk = (work: Work) =>
  work.insist((basis) => {
    const fix = { kind: 'replace' as const, find: '^old$', replacement: 'new', isPattern: true };
    const cells = work.rows.flatMap((values, row) =>
      values[BATCH] === 'old' ? { row, column: BATCH, value: 'new' } : [],
    );
    return work.write(
      work.team.curator,
      'applyFix',
      { ...basis, columnId: work.columnIds[BATCH], fix },
      { cells },
    );
  });

async function stepAndUndo(work: Work, random: Random): Promise<void> {
  const { version, title } = await takeStep(work, random() < 0.5);
  await work.edit();
  await work.write(
    work.team.curator,
    'undoChangeset',
    { tableId: work.tableId, version },
    { removes: title },
  );
}

/** One step that repairs, and one that reshapes. Each is a changeset, and the first has a key of its own. */
const applyRecipe = (work: Work) =>
  work.insist(async (basis) => {
    const { adds, step } = newColumn(work, false);
    const maps = { column: TAG, from: 'odd', to: 'uneven' };
    const steps = [{ kind: 'map', column: 'Tag', pairs: [[maps.from, maps.to]] }, step].map((step) => ({
      title: 'A step',
      step,
    }));
    const text = JSON.stringify({ format: RECIPE_FORMAT, formatVersion: RECIPE_VERSION, steps });
    const version = await work.write(
      work.team.curator,
      'applyRecipe',
      { ...basis, source: { text } },
      { adds },
    );
    const key = work.writes.find((write) => write.adds === adds)?.key;
    if (version) work.writes.push({ key: `${key}/${version - 1}`, version: version - 1, maps });
    return version;
  });

const RESHAPINGS: Record<string, (work: Work, random: Random) => Promise<unknown>> = {
  reload: (work) => work.reload('replace'),
  append: (work) => work.reload('append'),
  step: (work, random) => takeStep(work, random() < 0.5),
  'step and undo': stepAndUndo,
  recipe: applyRecipe,
};

/** Does one of these that the round has not had, and says which. */
export async function reshape(work: Work, random: Random): Promise<void> {
  const name = oneOf(
    Object.keys(RESHAPINGS).filter((one) => !work.reshapings.includes(one)),
    random,
  );
  work.reshapings.push(name);
  await RESHAPINGS[name](work, random);
}
