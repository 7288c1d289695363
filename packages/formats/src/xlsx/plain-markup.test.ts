import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Parts } from './parts';
import { takePlainRows } from './plain-markup';
import { XlsxWorkbook } from './xlsx-workbook';

const text = fc.constantFrom(
  'a',
  ' é ',
  '&amp;&#10;',
  'x\r\ny',
  '_x000D_',
  '',
  '1',
  'a longer text than most',
  'a>b',
);
const content = fc.oneof(
  fc.constantFrom(
    '/>',
    ' s="0"></c>',
    '><v>1.5</v></c>',
    ' s="1" t="n"><v>7</v></c>',
    ' t="b"><v>1</v></c>',
    ' t="e"><v>#N/A</v></c>',
    '><f>A1&gt;2</f></c>',
    '><f t="shared" si="0"/><v></v></c>',
    ' t="inlineStr"/>',
  ),
  fc.nat(3).map((index) => ` t="s"><v>${index}</v></c>`),
  text.map((each) => ` t="str"><f>B1</f><v>${each}</v></c>`),
  text.map((each) => ` t="inlineStr"><is><t xml:space="preserve">${each}</t></is></c>`),
);
const odd = fc.constantFrom(' t="inlineStr"><is><r><t>b</t></r></is></c>', '><!-- a --><v>2</v></c>');
const rows = fc.array(
  fc.record({
    isNamed: fc.nat(9).map(Boolean),
    attributes: fc.constantFrom('', ' spans="1:3" x14ac:dyDescent="0.25"', ' hidden="1"'),
    cells: fc.array(fc.oneof({ arbitrary: content, weight: 20 }, odd), { maxLength: 3 }),
  }),
);
const items = fc.array(
  fc.oneof(
    { arbitrary: text.map((each) => `<si><t>${each}</t></si>`), weight: 4 },
    fc.constant('<si><r><t>c</t></r></si>'),
  ),
  { maxLength: 4 },
);

const rowMarkup = ({ isNamed, attributes, cells }, index) => {
  const name = (prefix) => (isNamed ? ` r="${prefix}${index + 1}"` : '');
  const inside = cells.map((cell, column) => `<c${name('ABC'[column])}${cell}`).join('');
  return `\n<row${name('')}${attributes}${inside === '' ? '/>' : `>${inside}</row>`}`;
};

/** With a comment at the top, all is left to the parser. */
async function sheetOf(top: string, data: string, strings: string, isFirstEdition: boolean, maxRows: number) {
  const relation = (kind, target) => `<Relationship Id="${kind}" Type="x/${kind}" Target="${target}"/>`;
  const parts = new Parts();
  for (const [path, markup] of Object.entries({
    'xl/workbook.xml': '<workbook><sheets><sheet name="A" r:id="worksheet"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels': `<Relationships>${relation('worksheet', 'a.xml')}${relation('sharedStrings', 's.xml')}</Relationships>`,
    'xl/a.xml': `${top}<worksheet><sheetData>${data}</sheetData><mergeCells><mergeCell ref="A2:B2"/></mergeCells></worksheet>`,
    'xl/s.xml': `${top}<sst count="4">${strings}</sst>`,
  }))
    parts.put(path, Buffer.from(markup));
  return (await XlsxWorkbook.open(parts, isFirstEdition)).read(0, maxRows);
}

test('any sheet is read as the parser alone reads it', async () => {
  const limits = fc.constantFrom(Infinity, Infinity, 2);
  const property = fc.asyncProperty(rows, items, fc.boolean(), limits, async (data, strings, ...how) => {
    const markup = [data.map(rowMarkup).join(''), strings.join('')] as const;
    expect(await sheetOf('<?xml version="1.0"?>', ...markup, ...how)).toEqual(
      await sheetOf('<!-- <sheetData><row r="9"/> -->', ...markup, ...how),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('plain rows are all taken, over many chunks, and the parser gets none', async () => {
  const row = { isNamed: true, attributes: '', cells: ['><v>1</v></c>'] };
  const data = Array.from({ length: 20_000 }, (_, index) => rowMarkup(row, index)).join('');
  let count = 0;
  const xml = Buffer.from(`<worksheet><sheetData>${data}</sheetData></worksheet>`);
  const rest = await takePlainRows(
    xml,
    () => count++,
    () => false,
  );
  expect([count, `${rest}`]).toEqual([20_000, '<worksheet><sheetData></sheetData></worksheet>']);
});
