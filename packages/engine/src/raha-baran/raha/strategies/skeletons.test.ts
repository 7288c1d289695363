import { Texts } from '@emend/table';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SEEDED } from '../../../testing/columns';
import { SHAPE_TRAITS } from './histogram-outliers';
import { lengthsOf, skeletonsOf } from './skeletons';

const character = fc.constantFrom(...'aAbB09@. -éÉßΣ😀', '\ud800', '\0');
const lists = fc.array(fc.string({ unit: character, maxLength: 8 }), { maxLength: 600, size: 'max' });

it('gives values the skeletons, the traits and the lengths that their strings have', () => {
  const property = fc.property(lists, (values) => {
    const texts = new Texts(values);
    const { skeletons, skeletonOf } = skeletonsOf(texts);
    const found = Array.from(skeletonOf, (skeleton) => skeletons.at(skeleton));
    expect(found).toEqual(
      values.map((value) =>
        value
          .replace(/\d+/g, '9')
          .replace(/[a-z]+/g, 'a')
          .replace(/[A-Z]+/g, (run) => 'AA'.slice(0, run.length)),
      ),
    );
    for (const trait of SHAPE_TRAITS) expect(found.map(trait)).toEqual(values.map(trait));
    expect([...lengthsOf(texts)]).toEqual(values.map(({ length }) => length));
  });
  fc.assert(property, { ...SEEDED, numRuns: 20 });
});
