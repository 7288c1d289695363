import { expect, test } from 'vitest';
import { onColumns, viewFromParams, viewToParams } from './view-params';

const read = (query) => viewFromParams(new URLSearchParams(query));

test('a view comes back from its address, whatever its values hold', () => {
  const view = {
    facets: [
      { kind: 'value', columnId: 3, values: ['', ' a&b=c#+%20', '"\0\n😀'], exclude: true },
      { kind: 'range', columnId: 4, scale: 'date', from: '2024-02-29' },
    ],
    search: '100% ',
    sort: { columnId: 4, descending: true },
  };
  expect(read(String(viewToParams(view, 7)))).toEqual({ view, at: 7 });
  expect(String(viewToParams(read('row=3').view))).toBe('');
});

test('a view loses only what is on a column that has gone', () => {
  const facets = [
    { kind: 'blank', columnId: 1 },
    { kind: 'blank', columnId: 2 },
    { kind: 'state', values: ['flagged'] },
  ];
  const view = { facets, search: 'a', sort: { columnId: 2, descending: false } };
  expect(onColumns(view, [{ id: 1 }, { id: 2 }])).toEqual(view);
  expect(onColumns(view, [{ id: 1 }])).toEqual({ facets: [facets[0], facets[2]], search: 'a' });
});

test.each([
  ['facets=[{"kind":"val', 'cannot be read'],
  ['facets=[{"kind":"colour"}]', 'cannot be read'],
  ['sort=first', 'cannot be read'],
  ['facets=[{"kind":"range","columnId":1,"scale":"date","to":"2023-02-29"}]', 'ends of a range'],
  [`search=${'a'.repeat(1001)}`, 'at most 1,000'],
  ['at=0', 'version'],
  ['at=1.5', 'version'],
])('damaged address %# says what is wrong', (query, words) => {
  expect(read(query).problem).toContain(words);
});
