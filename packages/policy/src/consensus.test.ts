import { expect, it } from 'vitest';
import { seeded } from './blame/testing/exact';
import { consensus } from './consensus';

const answer = (item, validator, isYes) => ({ item, validator, isYes });

it('recovers who is accurate, and beats a majority of careless people', () => {
  const random = seeded(1);
  const skills = [0.95, 0.9, 0.6, 0.6, 0.55];
  const truths = Array.from({ length: 2000 }, () => random() < 0.7);
  const answers = truths.flatMap((truth, item) =>
    skills.map((skill, by) => answer(item, by, truth === random() < skill)),
  );
  const { items, validators } = consensus(answers);
  for (const [by, skill] of skills.entries())
    expect(Math.abs(validators.get(by).accuracy - skill)).toBeLessThan(0.04);
  const wrongBy = (saysYes) => truths.filter((truth, item) => truth !== saysYes(item)).length;
  const majority = (item) => answers.slice(5 * item, 5 * item + 5).filter(({ isYes }) => isYes).length > 2;
  expect(wrongBy((item) => items.get(item) > 0.5)).toBeLessThan(wrongBy(majority) / 2);
});

it('sees through someone who accepts everything', () => {
  const answers = Array.from({ length: 40 }, (_, item) => [
    answer(item, 'a', item % 2 === 0),
    answer(item, 'b', item % 2 === 0),
    answer(item, 'stamp', true),
  ]).flat();
  const { items, validators } = consensus([
    ...answers,
    answer('new', 'stamp', true),
    answer('new', 'a', false),
  ]);
  expect(items.get('new')).toBeLessThan(0.1);
  expect(validators.get('stamp').specificity).toBeLessThan(0.15);
});

it('never scores a validator by their own verdicts, even repeated ones', () => {
  const { items, validators } = consensus([
    answer(1, 'a', false),
    answer(1, 'a', true),
    answer(2, 'a', true),
  ]);
  expect(validators.get('a')).toEqual({
    accuracy: 0.8,
    sensitivity: 0.8,
    specificity: 0.8,
  });
  expect(items.get(1)).toBeCloseTo(0.8);
});

it('leaves a disagreement between equals open', () => {
  expect(consensus([answer(1, 'a', true), answer(1, 'b', false)]).items.get(1)).toBeCloseTo(0.5);
});

it('marks a validator down for an overturn', () => {
  const { items, validators } = consensus([answer(1, 'a', true)], new Map([[1, false]]));
  expect(items.get(1)).toBe(0);
  expect(validators.get('a')).toMatchObject({ accuracy: 2 / 3.5 });
});

it('takes no answers', () => {
  expect(consensus([])).toEqual({ items: new Map(), validators: new Map() });
});
