import fc from 'fast-check';
import { expect, it } from 'vitest';
import { profiled, SEEDED, smallRows } from '../testing/columns';

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

it('measures what comparing every pair of rows would', () => {
  const property = fc.property(smallRows, (rows) => {
    const filled = rows.filter((row) => row[1].trim());
    const agreements = (isPartner) =>
      filled.flatMap((row) => {
        const partners = filled.filter((other) => other !== row && isPartner(row, other));
        return partners.length > 0 ? [mean(partners.map((other) => Number(other[1] === row[1])))] : [];
      });
    const inGroups = agreements((a, b) => a[0].trim() && a[0] === b[0]);
    const byChance = mean(agreements(() => true));
    const lift = byChance < 1 ? Math.max(0, (mean(inGroups) - byChance) / (1 - byChance)) : 0;
    const found = profiled(rows).dependencies[1].find(({ determinant }) => determinant === 0);
    if (inGroups.length === 0) expect(found).toBeUndefined();
    else expect(found.strength).toBeCloseTo((lift * inGroups.length) / (inGroups.length + 10), 9);
  });
  fc.assert(property, SEEDED);
});
