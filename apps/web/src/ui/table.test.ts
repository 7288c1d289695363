import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { Table } from './table';

const rows = [
  { town: 'Alder', coast: 'North', people: 12345 },
  { town: '<b>', coast: '', people: 0 },
  { town: 'Cedar', coast: 'North', people: null },
];
const town = { title: 'Town', cell: (row) => row.town };
const people = { title: 'People', figure: (row) => row.people };

const markupOf = (props) =>
  renderToStaticMarkup(createElement(Table, { rows, ...props })).replace(
    / (class|data-title)="[^"]*"| \w+Span="1"/g,
    '',
  );

test('a table has its name, a heading for each column that is there, and figures as people read them', () => {
  expect(markupOf({ label: 'Towns', columns: [town, false, people] })).toBe(
    '<table aria-label="Towns"><thead><tr><th>Town</th><th>People</th></tr></thead><tbody>' +
      '<tr><td>Alder</td><td>12,345</td></tr>' +
      '<tr><td>&lt;b&gt;</td><td>0</td></tr>' +
      '<tr><td>Cedar</td><td><span>–</span></td></tr></tbody></table>',
  );
});

test('a heading spans the columns under it, and its neighbour both rows', () => {
  expect(markupOf({ columns: [town, { title: 'Both', columns: [town, people] }] })).toContain(
    '<thead><tr><th rowSpan="2">Town</th><th colSpan="2">Both</th></tr><tr><th>Town</th><th>People</th></tr></thead>',
  );
});

test('each group has a body, under its name if it has one', () => {
  expect(markupOf({ columns: [town], groupOf: (row) => row.coast, showsGroups: true })).toContain(
    '<tbody><tr><th scope="rowgroup">North</th></tr><tr><td>Alder</td></tr><tr><td>Cedar</td></tr></tbody>' +
      '<tbody><tr><td>&lt;b&gt;</td></tr></tbody>',
  );
});

test('words stand in for a table with no rows', () => {
  expect(markupOf({ rows: [], columns: [town], empty: 'No towns.' })).toBe('<p>No towns.</p>');
});

test('for a narrow window, each cell carries the titles that it stands under', () => {
  const columns = [town, { title: 'Of all', columns: [people] }, { ...town, hideTitle: true }];
  const markup = renderToStaticMarkup(createElement(Table, { rows: rows.slice(0, 1), columns }));
  expect(markup.match(/data-title="[^"]*"/g)).toEqual(['data-title="Town"', 'data-title="Of all People"']);
});
