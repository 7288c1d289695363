import { foldLetters } from '@emend/text';
import { fail } from '../errors';
import { asNumber, asText, asWhole, Decimal, joined, looksNumeric, type Value } from '../values';
import { eager, type FormulaFunction } from './definition';
import { piecesOf } from './text';

const itemsOf = (list: Value, separator: Value) =>
  piecesOf(list, separator)
    .map((item) => item.trim())
    .filter((item) => item !== '');

const rearranging = (rearrange: (items: string[]) => string[]) =>
  eager((list, separator, joiner = separator) => joined(rearrange(itemsOf(list, separator)), asText(joiner)));

function sortedBy<Key>(items: string[], keyOf: (item: string) => Key, order: (a: Key, b: Key) => number) {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => order(a.key, b.key) || byUnits(a.item, b.item))
    .map(({ item }) => item);
}

/** The same on every machine, which a collation is not. */
const byUnits = (a: string, b: string) => Number(a > b) - Number(a < b);

const sorted = (items: string[]) =>
  items.every(looksNumeric)
    ? sortedBy(items, asNumber, (a, b) => a.cmp(b))
    : sortedBy(items, foldLetters, byUnits);

export const LISTS: FormulaFunction[] = [
  {
    name: 'ITEM',
    takes: ['list', 'separator', 'nth'],
    help: 'One item, or a blank if the list is too short; -1 is the last. Empty items keep their places here.',
    example: ['ITEM("ash; elm; oak", ";", 2)', 'elm'],
    compile: eager((list, separator, nth) => {
      const place = asWhole(nth) || fail('Items are counted from 1, or from -1 at the end.');
      return (
        piecesOf(list, separator)
          .at(place > 0 ? place - 1 : place)
          ?.trim() ?? ''
      );
    }),
  },
  {
    name: 'COUNTITEMS',
    takes: ['list', 'separator'],
    help: 'The number of items.',
    example: ['COUNTITEMS("ash; elm; oak", ";")', '3'],
    compile: eager((list, separator) => new Decimal(itemsOf(list, separator).length)),
  },
  {
    name: 'HASITEM',
    takes: ['list', 'separator', 'item'],
    help: 'Whether a list has this very item.',
    example: ['HASITEM("ash; red oak", ";", "oak")', 'FALSE'],
    compile: eager((list, separator, item) => itemsOf(list, separator).includes(asText(item))),
  },
  {
    name: 'SORTITEMS',
    takes: ['list', 'separator', 'new separator?'],
    help: 'The items from A to Z, or by size if all are numbers.',
    example: ['SORTITEMS("oak;Elm;ash", ";")', 'ash;Elm;oak'],
    compile: rearranging(sorted),
  },
  {
    name: 'UNIQUEITEMS',
    takes: ['list', 'separator', 'new separator?'],
    help: 'The items, each only once.',
    example: ['UNIQUEITEMS("oak; ash; oak", ";", ", ")', 'oak, ash'],
    compile: rearranging((items) => [...new Set(items)]),
  },
  {
    name: 'REVERSEITEMS',
    takes: ['list', 'separator', 'new separator?'],
    help: 'The items from last to first.',
    example: ['REVERSEITEMS("Oak, Red", ",", " ")', 'Red Oak'],
    compile: rearranging((items) => items.reverse()),
  },
];
