import { expect, it } from 'vitest';
import { isOneEditApart, overlap } from './compare';

it('finds a text similar after a typo anywhere in it', () => {
  expect(['garden', 'gxrden', 'garen', 'ggarden', 'xxxxxx'].map((typo) => overlap(typo, 'garden'))).toEqual([
    1,
    5 / 6,
    5 / 6,
    6 / 7,
    0,
  ]);
});

it('knows texts that are one edit apart, however long they are', () => {
  for (const padding of ['', 'x'.repeat(1000)]) {
    const isNear = (text: string) => isOneEditApart(`${padding}garden${padding}`, padding + text + padding);
    expect(['gardens', 'arden', 'gorden', 'graden'].filter(isNear)).toHaveLength(4);
    expect(['garden', 'gardenia', 'gordon', 'nardeg', ''].filter(isNear)).toEqual([]);
  }
});
