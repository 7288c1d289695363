import { expect, it } from 'vitest';
import { rankClues } from './clues';

/** Each cell is its bits and whether it is wrong. */
function bestClue(cells) {
  const features = {
    signs: [0, 1, 2, 3].map(() => ({ kind: 'rare-shape', share: 0.1 })),
    bits: Uint32Array.from(cells, ([bits]) => bits),
    width: 1,
    vectorOfRow: Uint32Array.from(cells.keys()),
  };
  return rankClues({ features, labels: cells.map(([, wrong], row) => ({ row, wrong })) })[0];
}

it('believes a clue that would have foretold each of its labels', () => {
  const cells = [...Array(4).fill([0b0001, true]), [0b0010, false]];
  expect(bestClue(cells)).toMatchObject({ feature: 0, chance: 0.9, heldOut: 0.9 });
});

it('doubts a clue where others that fitted as well would have flagged right cells', () => {
  const cells = [
    [0b1111, true],
    [0b0010, false],
    [0b0100, false],
    [0b1000, false],
  ];
  expect(bestClue(cells)).toMatchObject({ feature: 0, chance: 0.75, heldOut: 0.125 });
});
