import { describe, expect, it } from 'vitest';
import { typoOf } from './typo';

describe('typoOf', () => {
  it('tells dropped, extra, wrong and swapped characters apart', () => {
    const kinds = ['Harbur', 'Harbbour', 'Harbxur', 'Harbuor'].map((typed) => typoOf('Harbour', typed).kind);
    expect(kinds).toEqual([0, 1, 2, 3]);
  });

  it.each([
    ['no change', 'Harbour', 'Harbour'],
    ['three different edits', 'Harbourside', 'Hxrbyurszde'],
    ['two different edits in a short text', 'Quay', 'Qxaz'],
  ])('is not %s', (_, meant, typed) => expect(typoOf(meant, typed)).toBeUndefined());

  it('takes a repeated edit to be likelier than two different ones, and less likely than one', () => {
    const [one, repeated, two] = ['Bxnana boat', 'Bxnxna boat', 'Bxnyna boat'].map(
      (typed) => typoOf('Banana boat', typed).logP,
    );
    expect(one).toBeGreaterThan(repeated);
    expect(repeated).toBeGreaterThan(two);
  });

  it('notes when only digits changed', () => {
    expect(['1254', '12x4'].map((typed) => typoOf('1234', typed).onlyDigits)).toEqual([true, false]);
  });
});
