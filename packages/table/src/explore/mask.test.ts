import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Mask } from './mask';

test('masks agree with lists of rows', () => {
  const marks = fc.array(fc.tuple(fc.boolean(), fc.boolean()), { maxLength: 200, size: 'max' });
  const agrees = (marks, offset, limit) => {
    const where = (passes) => [...marks.keys()].filter((row) => passes(...marks[row]));
    const rows = where((a) => a);
    const a = Mask.of(marks.length, rows.slice(0, 5), rows.slice(3));
    const b = Mask.of(70, [31, 64]).lookUp(
      Uint32Array.from(marks, ([a, b]) => (b ? [31, 64] : [0, 63])[Number(a)]),
    );
    expect([...Mask.all(marks.length).without(a).rows()]).toEqual(where((a) => !a));
    expect([...a.and(b).rows()]).toEqual(where((a, b) => a && b));
    expect([...Mask.union(marks.length, [a, b]).rows()]).toEqual(where((a, b) => a || b));
    expect([...a.without(b).rows()]).toEqual(where((a, b) => a && !b));
    expect([...marks.keys()].filter((row) => a.has(row))).toEqual(rows);
    expect(a.count()).toBe(rows.length);
    expect([...a.rows(offset, limit)]).toEqual(rows.slice(offset, offset + limit));
  };
  fc.assert(fc.property(marks, fc.nat(100), fc.nat(50), agrees), { seed: 1 });
  agrees(Array(128).fill([true, false]), 65, 40);
});
