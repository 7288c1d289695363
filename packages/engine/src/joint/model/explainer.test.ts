import { expect, it } from 'vitest';
import { surveyed, times } from '../testing/surveyed';
import { USUAL_DIRTINESS } from './dirtiness';
import { learn } from './learn';

it('explains a mistyped word that its group corrects the same at first sight as later', async () => {
  const firms = ['Arden', 'Birch', 'Cobb', 'Dunmore', 'Ellery'].map((name) => `${name} Joinery`);
  const rows = [...times(100, (row) => [`K${row % 5}`, firms[row % 5]]), ['K0', 'Arden Joinrey']];
  const [, { explainer }] = learn((await surveyed(rows)).workspace, [], [USUAL_DIRTINESS, USUAL_DIRTINESS]);
  const [first, later] = times(2, () => explainer.explain(100).copy().features);
  expect(first).toEqual(later);
});
