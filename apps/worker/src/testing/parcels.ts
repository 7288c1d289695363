// A small table whose errors any program should find: a stray unit, and towns that disagree with their depots.

export const HEADER = ['depot', 'town', 'weight'];

const TOWNS = ['Ashby', 'Brill', 'Corfe'];

export const CLEAN = Array.from({ length: 36 }, (_, row) => [
  `D${row % 3}`,
  TOWNS[row % 3],
  `${10 + (row % 7)}`,
]);

export const DIRTY = CLEAN.map(([depot, town, weight], row) => [
  depot,
  row % 11 === 1 ? `${town}x` : town,
  row % 4 === 0 ? `${weight} kg` : weight,
]);

export const LABELLED_ROWS = [0, 1, 2, 3, 4, 12];
