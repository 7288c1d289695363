import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { editScript, isOneEditApart } from './edit-script';

const MANY = { seed: 7, numRuns: 1000 };
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function alignmentDistance(a, b) {
  const table = times(a.length + 1, (i) => times(b.length + 1, (j) => i + j));
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      table[i][j] = Math.min(
        table[i - 1][j] + 1,
        table[i][j - 1] + 1,
        table[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]),
        isSwap ? table[i - 2][j - 2] + 1 : Infinity,
      );
    }
  }
  return table[a.length][b.length];
}

describe('editScript', () => {
  const text = fc.string({ unit: fc.constantFrom(...'abc'), maxLength: 9 });

  it('is as short as the full table says, or missing if that is over the limit', () => {
    const property = fc.property(text, text, fc.nat(9), (source, result, limit) => {
      const distance = alignmentDistance(source, result);
      expect(editScript(source, result, limit)?.length).toBe(distance <= limit ? distance : undefined);
    });
    fc.assert(property, MANY);
  });

  it('turns the source into the result', () => {
    const apply = (edited, { at, from, to }) => {
      expect(edited.slice(at, at + from.length)).toBe(from);
      return edited.slice(0, at) + to + edited.slice(at + from.length);
    };
    const property = fc.property(text, text, fc.nat(2), (source, result, spare) => {
      const edits = editScript(source, result, alignmentDistance(source, result) + spare);
      expect(edits.reduce(apply, source)).toBe(result);
    });
    fc.assert(property, MANY);
  });

  it('finds an edit in a long text, but gives up on a long stretch', () => {
    const long = 'ab'.repeat(5000);
    expect(editScript(`${long}x${long}`, `${long}y${long}`, 1)).toEqual([{ at: 10_000, from: 'x', to: 'y' }]);
    expect(editScript(`x${long}x`, `y${long}y`, 2)).toBeUndefined();
  });
});

it('knows texts that are one edit apart, however long they are', () => {
  for (const padding of ['', 'x'.repeat(1000)]) {
    const isNear = (text: string) => isOneEditApart(`${padding}garden${padding}`, padding + text + padding);
    expect(['gardens', 'arden', 'gorden', 'graden'].filter(isNear)).toHaveLength(4);
    expect(['garden', 'gardenia', 'gordon', 'nardeg', ''].filter(isNear)).toEqual([]);
  }
});
