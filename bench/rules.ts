import { checkEdit, checkRule, describeRule, type RuleInput, ruleSchema, suggestRules } from '@emend/rules';
import { seededRandom, type Table, TableBuilder } from '@emend/table';

const HEADER = [
  'Order',
  'E-mail',
  'Postcode',
  'Town',
  'Status',
  'Ordered',
  'Shipped',
  'Total',
  'Tax',
  'Region',
];
const [ORDER, EMAIL, POSTCODE, TOWN, STATUS, ORDERED, SHIPPED, TOTAL, TAX, REGION] = HEADER.keys();
const [LISTED_POSTCODE, LISTED_REGION] = [HEADER.length, HEADER.length + 1];
const STATUSES = ['open', 'paid', 'shipped', 'returned'];
const POSTCODES = 40_000;
const ERROR_SHARE = 0.002;

const [text, number, date] = [{ type: 'text' }, { type: 'number' }, { type: 'date' }] as const;

const RULES: RuleInput[] = [
  { kind: 'required', column: EMAIL },
  { kind: 'unique', columns: [ORDER, EMAIL] },
  { kind: 'type', column: ORDERED, as: date },
  { kind: 'pattern', column: EMAIL, pattern: '[a-z0-9.]+@[a-z]+\\.example' },
  { kind: 'range', column: TOTAL, as: number, min: { value: '0' }, max: { value: '100000' } },
  { kind: 'allowedValues', column: STATUS, values: STATUSES },
  {
    kind: 'lookup',
    keys: [{ column: POSTCODE, reference: LISTED_POSTCODE }],
    agree: [{ column: REGION, reference: LISTED_REGION }],
  },
  { kind: 'comparison', left: ORDERED, operator: 'atMost', right: SHIPPED, as: date },
  { kind: 'dependency', left: [POSTCODE], right: TOWN },
  {
    kind: 'denial',
    predicates: [
      { left: REGION, operator: 'equal', right: REGION, as: text },
      { left: TOTAL, operator: 'greater', right: TOTAL, as: number },
      { left: TAX, operator: 'less', right: TAX, as: number },
    ],
  },
];

const postcodeOf = (place: number) => String(10_000 + place);
const regionOf = (place: number) => `Region ${place % 50}`;

/** Order, E-mail, Total and Tax are nearly unique, which is the worst case for work on distinct values. */
function generateOrders(rowCount: number): Table {
  const random = seededRandom(1, 'rules');
  const below = (limit: number) => Math.floor(random() * limit);
  const days = Array.from({ length: 1010 }, (_, day) =>
    new Date(Date.UTC(2022, 0, 1 + day)).toISOString().slice(0, 10),
  );
  const spoil = (value: string) => (random() < 0.3 ? '' : `${value}x`);
  const builder = new TableBuilder(HEADER);
  for (let row = 0; row < rowCount; row++) {
    const [place, day, total] = [below(POSTCODES), below(1000), below(10_000_000) / 100];
    const cells = [
      `A${1_000_000 + row}`,
      `${below(2 ** 40).toString(36)}@${['post', 'mail', 'inbox'][below(3)]}.example`,
      postcodeOf(place),
      `Town ${place >> 3}`,
      STATUSES[below(STATUSES.length)],
      days[day],
      days[day + below(10)],
      total.toFixed(2),
      (total * (random() < ERROR_SHARE ? 0.19 : 0.2)).toFixed(2),
      regionOf(place),
    ];
    builder.add(cells.map((value) => (random() < ERROR_SHARE ? spoil(value) : value)));
  }
  return builder.build();
}

function generatePostcodes(): Table {
  const builder = new TableBuilder(['Listed postcode', 'Listed region']);
  for (let place = 0; place < POSTCODES; place++) builder.add([postcodeOf(place), regionOf(place)]);
  return builder.build();
}

/** CPU time, the garbage collector's threads included, so that other work on the machine counts for little. */
function timed<Result>(work: () => Result): { result: Result; seconds: number } {
  const start = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(start);
  return { result, seconds: (user + system) / 1e6 };
}

/** Prints how long ten rules take on generated rows, and returns their total in seconds of CPU time. */
export function benchRules(rowCount = 1_000_000): number {
  const columns = [generateOrders(rowCount), generatePostcodes()].flatMap((table) =>
    table.columns.map((column, index) => ({ ...column, title: table.header[index] })),
  );
  const source = { rowCount, column: (id: number) => columns[id] };
  console.log('| Rule | Violating rows | Check, s | One edit, ms |\n| --- | --- | --- | --- |');
  let total = 0;
  for (const rule of RULES.map((input) => ruleSchema.parse(input))) {
    const { result, seconds } = timed(() => checkRule(rule, source));
    const [column] = result.cells.keys();
    const edit = timed(() => checkEdit(rule, source, { row: 0, column, value: columns[column].values[1] }));
    const name = describeRule(rule, (id) => columns[id].title);
    console.log(
      `| ${name} | ${result.violatingRows} | ${seconds.toFixed(2)} | ${(edit.seconds * 1000).toFixed(0)} |`,
    );
    total += seconds;
  }
  console.log(`\n${RULES.length} rules on ${rowCount} rows: ${total.toFixed(2)} s of CPU time`);
  const smaller = generateOrders(Math.round(rowCount / 5));
  const { result, seconds } = timed(() => suggestRules(smaller));
  console.log(
    `${result.length} suggestions from ${smaller.rowCount} rows: ${seconds.toFixed(2)} s of CPU time`,
  );
  return total;
}
