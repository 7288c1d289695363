import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { readCsv } from '@emend/formats';
import { type Answer, consensus } from '@emend/policy';
import { rowAt } from '@emend/table';
import { mean, print, printAgainst, printTime, share } from './figure';

const FOLDER = '../shared/data/crowd';
const TARGETS = { product: 0.935, sentiment: 0.955, duck: 0.88 };

async function readRows(name: string, file: string) {
  const { table } = await readCsv(createReadStream(join(FOLDER, name, file)));
  return Array.from({ length: table.rowCount }, (_, row) => rowAt(table, row));
}

function majority(answers: readonly Answer<string, string>[]): Map<string, number> {
  const leads = new Map<string, number>();
  for (const { item, isYes } of answers) leads.set(item, (leads.get(item) ?? 0) + (isYes ? 1 : -1));
  return new Map([...leads].map(([item, lead]) => [item, (Math.sign(lead) + 1) / 2]));
}

export async function crowd(): Promise<void> {
  if (!existsSync(FOLDER)) {
    console.log(`Consensus: SKIPPED, since there is no ${FOLDER}`);
    return;
  }
  console.log("Consensus: accuracy on crowd workers' answers; a tie counts as half right");
  for (const [name, target] of Object.entries(TARGETS)) {
    const rows = await readRows(name, 'answers.csv');
    const answers = rows.map(([item, validator, answer]) => ({ item, validator, isYes: answer === '1' }));
    const truths = await readRows(name, 'truth.csv');
    const accuracyOf = (chances: Map<string, number>) =>
      mean(
        truths.map(([item, truth]) => {
          const saysYes = (Math.sign((chances.get(item) ?? 0.5) - 0.5) + 1) / 2;
          return truth === '1' ? saysYes : 1 - saysYes;
        }),
      );
    print(`${name}: majority vote`, share(accuracyOf(majority(answers))));
    const ours = accuracyOf(consensus(answers).items);
    printAgainst(`${name}: Dawid–Skene`, share(ours), `at least ${share(target)}`, ours >= target);
    printTime(`${name}: ${answers.length.toLocaleString('en')} answers`, () => consensus(answers));
  }
}
