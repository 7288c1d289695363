// Times the groups of similar spellings among a million people's names: npx tsx bench/spellings.ts [COUNT] [SIMILARITY...]

import { clusterValues, SIMILARITIES } from '../packages/fixes/src';
import { ColumnBuilder, countCodes, seededRandom, textsOf } from '../packages/table/src';
import { figure } from '../packages/text/src';
import { ORDER_COLUMNS, orderMaker } from './scale/orders';
import { pick } from './spoil';
import { wholeNumber } from './whole-number';

const AIM = { values: 1_000_000, seconds: 20, megabytes: 1000 };
const CUSTOMER = 1;
const ERROR_SHARE = 0.05;

const [wanted = String(AIM.values), ...chosen] = process.argv.slice(2);
const valueCount = wholeNumber(wanted);

function customers() {
  const [order, random] = [orderMaker(1, 0), seededRandom(1, 'spellings')];
  const builder = new ColumnBuilder();
  const seen = new Set<string>();
  while (seen.size < valueCount) {
    const name = order(0)[CUSTOMER];
    const written =
      random() < ERROR_SHARE ? pick(ORDER_COLUMNS[CUSTOMER].mistakes, random)(name, name, random) : name;
    seen.add(written);
    builder.add(written);
  }
  const column = builder.build();
  return { texts: textsOf(column), counts: countCodes(column) };
}

const spellings = customers();
for (const similarity of SIMILARITIES.filter((each) => chosen.length === 0 || chosen.includes(each))) {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  const { starts, isComplete } = await clusterValues(spellings, similarity);
  const seconds = (performance.now() - start) / 1000;
  const megabytes = process.resourceUsage().maxRSS / 1024;
  const holds = isComplete && seconds <= AIM.seconds && megabytes <= AIM.megabytes;
  console.log(
    `${holds ? 'Holds ' : 'MISSED'}  ${similarity}, ${figure(valueCount)} names: all compared in ${AIM.seconds} s and ${AIM.megabytes} MB`,
    `(${figure(starts.length - 1)} groups${isComplete ? '' : ', some missed'}, ${seconds.toFixed(1)} s, ${(process.cpuUsage(cpu).user / 1e6).toFixed(1)} s of CPU, ${megabytes.toFixed(0)} MB so far)`,
  );
}
