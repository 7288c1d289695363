import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readLibraryExample } from '../../apps/cli/src/testing/library-example';
import { checkout } from '../../apps/launcher/src/bootstrap/checkout.js';
import type { Folder } from './folder';

// If the types were `any`, the expected error would be missing, which is an error.
const TYPED_USE = `
import { applyRecipe, checkRows, type Repair } from 'emend';
export const first: Repair = result.repairs[0];
const { recipe } = await cleanRows(rows, { withRecipe: true });
export const passes: boolean = (await checkRows(recipe, (await applyRecipe(recipe, rows)).rows)).passes;
// @ts-expect-error
await cleanRows([{ weight: 14 }]);
`;

/** Runs the manual's example, and checks it against the package's types. */
export async function checkLibrary(folder: Folder): Promise<void> {
  const { code, output } = readLibraryExample();
  await writeFile(folder.at('example.mjs'), code);
  assert.equal(await folder.run(process.execPath, ['example.mjs']), output);

  await writeFile(folder.at('typed.mts'), code + TYPED_USE);
  const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022'];
  await folder.run(join(checkout, 'node_modules/.bin/tsc'), [...flags, 'typed.mts']);
}
