// Times the search for duplicates on two threads, with no answers: npx tsx bench/duplicates-scale.ts [ROWS]

import { createReadStream } from 'node:fs';
import { openFinder } from '@emend/engine';
import { createPool } from '@emend/engine/pool';
import { readCsv } from '@emend/formats';
import { figure } from '@emend/text';
import { generateFiles } from './scale/generate';
import { wholeNumber } from './whole-number';

const AIM = { rows: 200_000, seconds: 4 };

const rows = wholeNumber(process.argv[2] ?? String(AIM.rows));
const scheduler = createPool({ threads: 2 });
const { table } = await readCsv(createReadStream((await generateFiles({ rows })).dirty));
// A worker's threads have loaded the engine before a run begins.
await Promise.all([0, 1].map((column) => scheduler.run('profileColumn', table, { column })));

const [start, cpu] = [performance.now(), process.cpuUsage()];
const finder = openFinder(table, { seed: 1, scheduler });
await Promise.all([finder.find([]), finder.nextPairs([], 8)]);
const seconds = (performance.now() - start) / 1000;
const { user, system } = process.cpuUsage(cpu);
await scheduler.close();

const measured = `${seconds.toFixed(1)} s, ${((user + system) / 1e6).toFixed(1)} s of CPU, ${process.resourceUsage().maxRSS >> 10} MB`;
const verdict = `${seconds <= AIM.seconds ? 'Holds ' : 'MISSED'}  within ${AIM.seconds} s, `;
console.log(`${rows === AIM.rows ? verdict : ''}duplicates among ${figure(rows)} orders (${measured})`);
