import { join } from 'node:path';
import { generateFiles } from './generate';
import { costOf } from './process-cost';
import type { Cost, Plan } from './run-command';

/** Another program, which takes the same flags as `emend clean`, on the same table. It may hold it all in its heap. */
export async function runBaseline(
  script: string,
  folder: string,
  { rows, columns, seed }: Plan,
): Promise<Cost> {
  const { dirty, clean } = await generateFiles({ rows, columns });
  const [out, report] = [join(folder, 'baseline.csv'), join(folder, 'baseline.json')];
  const flags = Object.entries({ truth: clean, out, report, seed }).map(
    ([name, value]) => `--${name}=${value}`,
  );
  return costOf(['--max-old-space-size=12000', script, 'clean', dirty, ...flags]);
}
