import { rewriterOf } from '@emend/fixes';
import { columnTitle, groupBy, isBlank } from '@emend/table';
import { visibleShapeOf } from '@emend/text';
import { COMBINERS } from '../merge-rules';
import type { Condition, Step } from '../schema';

type Row = string[];

/** What the steps of `randomStep` do, a row at a time on arrays of strings. The first line is the header. */
export function slowStep(step: Step, [header, ...rows]: Row[]): Row[] {
  const at = (title: string) => header.findIndex((_, place) => columnTitle(header, place) === title);
  const cells = (row: Row, titles: string[]) => titles.map((title) => row[at(title)]);
  const meets = (row: Row, test: Condition) => {
    if (test.kind === 'search')
      return cells(row, test.columns).some((value) => value.toLowerCase().includes(test.text.toLowerCase()));
    const value = row[at(test.column)];
    if (test.kind === 'blank') return isBlank(value) !== test.exclude;
    if (test.kind === 'range')
      return (
        (/^[-+]?[\d.]+$/.test(value) && +value >= Number(test.from) && +value <= Number(test.to)) !==
        test.exclude
      );
    if (test.separator)
      return value.split(test.separator).some((item) => test.values.includes(item.trim())) !== test.exclude;
    return test.values.includes(test.kind === 'shape' ? visibleShapeOf(value) : value) !== test.exclude;
  };
  const isChosen = (row: Row) => (('where' in step && step.where) || []).every((test) => meets(row, test));
  const filled = (values: string[]) => values.filter((value) => !isBlank(value));
  const add = (after: string[], names: string[], keepsSource: boolean, make: (row: Row) => string[]) => {
    const last = Math.max(...after.map(at));
    const put = (line: Row, added: string[]) =>
      line.flatMap((value, place) => [
        ...(keepsSource || !after.map(at).includes(place) ? [value] : []),
        ...(place === last ? names.map((_, part) => added[part] ?? '') : []),
      ]);
    return [put(header, names), ...rows.map((row) => put(row, make(row)))];
  };
  const rewrite = (titles: string[], make: (value: string, place: number, row: number) => string) => [
    header,
    ...rows.map((row, index) =>
      row.map((value, place) =>
        isChosen(row) && titles.map(at).includes(place) ? make(value, place, index) : value,
      ),
    ),
  ];
  const combine = (groups: Row[][], make: (values: string[], place: number) => string | object) => [
    header,
    ...groups.map((group) =>
      header.map((_, place) => {
        const values = group.map((row) => row[place]);
        const made = group.length === 1 ? values[0] : make(values, place);
        return typeof made === 'string' ? made : filled(values)[0];
      }),
    ),
  ];
  const keyOf = (row: Row, keys: string[]) =>
    isChosen(row) && filled(cells(row, keys)).length > 0 ? JSON.stringify(cells(row, keys)) : row;

  switch (step.kind) {
    case 'rename':
      return [header.with(at(step.column), step.to), ...rows];
    case 'reorder':
    case 'removeColumns':
      return [header, ...rows].map((line) => [
        ...(step.kind === 'reorder' ? cells(line, step.columns) : []),
        ...line.filter((_, place) => !step.columns.map(at).includes(place)),
      ]);
    case 'duplicate':
      return add([step.column], [step.into], true, (row) => (isChosen(row) ? cells(row, [step.column]) : []));
    case 'split':
      return add([step.column], step.into, step.keepsSource, (row) => {
        const value = row[at(step.column)];
        const unsplit = step.keepsSource ? [] : [value];
        if (!isChosen(row)) return unsplit;
        if (isBlank(value)) return [];
        const by = Object.values(step.by)[1] as string;
        if (by.startsWith('(')) {
          const covers = step.keepsSource || !/[\p{L}\p{N}]/u.test(value.replace(new RegExp(by), ''));
          return (covers && value.match(by)?.slice(1)) || unsplit;
        }
        const parts = new RegExp(`^(.*?)(?:${by}(.*))?$`, 's').exec(by === ' ' ? value.trim() : value) ?? [];
        return parts.slice(1).map((part = '') => part.trim());
      });
    case 'merge':
      return add(step.columns, [step.into], step.keepsSource, (row) =>
        isChosen(row) ? [filled(cells(row, step.columns)).join(step.separator)] : [],
      );
    case 'fillDown':
      return rewrite(
        step.columns,
        (value, place, index) =>
          filled(
            rows
              .slice(0, index + 1)
              .filter(isChosen)
              .map((row) => row[place]),
          ).at(-1) ?? value,
      );
    case 'lookUp':
      return add(step.keys, step.into, true, (row) => {
        const [key] = cells(row, step.keys);
        const answers = new Set(step.rows.filter(([other]) => other === key).map(([, answer]) => answer));
        return isChosen(row) && !isBlank(key) && answers.size === 1 ? [...answers] : [];
      });
    case 'removeRows':
      return [header, ...rows.filter((row) => !isChosen(row))];
    case 'addRow':
      return [
        header,
        ...rows,
        header.map((_, place) => step.cells.find(({ column }) => at(column) === place)?.value ?? ''),
      ];
    case 'splitRows':
      return [
        header,
        ...rows.flatMap((row) => {
          if (!isChosen(row)) return [row];
          const items = filled(row[at(step.column)].split(step.separator));
          return (items.length > 0 ? items : ['']).map((item) => row.with(at(step.column), item.trim()));
        }),
      ];
    case 'joinRows': {
      const key = (row: Row) =>
        step.keys || !isChosen(row)
          ? keyOf(row, step.keys ?? [])
          : JSON.stringify(row.with(at(step.column), ''));
      const groups: Row[][] = [];
      for (const [index, row] of rows.entries()) {
        if (index === 0 || key(row) !== key(rows[index - 1])) groups.push([]);
        groups.at(-1)?.push(row);
      }
      return combine(groups, (values, place) =>
        place === at(step.column) ? filled(values).join(step.separator) : (filled(values)[0] ?? values[0]),
      );
    }
    case 'mergeRows':
      return combine([...groupBy(rows, (row) => keyOf(row, step.keys)).values()], (values, place) => {
        const usual = step.keys.map(at).includes(place) ? 'first' : step.otherwise;
        return COMBINERS[step.rules.find(({ column }) => at(column) === place)?.keep ?? usual](values);
      });
    case 'fix':
      return rewrite(step.columns, (value) => rewriterOf(step.fix).apply(value));
    case 'map':
      return rewrite([step.column], (value) => step.pairs.find(([from]) => from === value)?.[1] ?? value);
    default:
      throw new Error(`${step.kind} has no slow version`);
  }
}
