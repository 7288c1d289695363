import { expect, test } from 'vitest';
import { isNull, isNullInWords, isSpreadsheetError } from './nulls';

const kindsOf = (text: string) => ({
  isNull: isNull(text),
  isInWords: isNullInWords(text),
  isError: isSpreadsheetError(text),
});

test.each(['', ' ', 'N/A', ' n.a. ', 'k. A.', 'NaN', '(null)', '\\N', '??', '***', '—'])(
  '%j is a sign for nothing',
  (text) => {
    expect(kindsOf(text)).toEqual({ isNull: true, isInWords: false, isError: false });
  },
);

test.each(['None', ' unknown ', 'Keine Angabe', 'NON RENSEIGNÉ', '不明'])('%j says so in words', (text) => {
  expect(kindsOf(text)).toEqual({ isNull: true, isInWords: true, isError: false });
});

test.each(['#REF!', '#N/A', '#DIV/0!', '#NAME?', '#¡VALOR!', '#NV', '#ЗНАЧ!'])(
  '%j is a spreadsheet’s error',
  (text) => {
    expect(kindsOf(text)).toEqual({ isNull: true, isInWords: false, isError: true });
  },
);

test.each(['0', '-1', 'no', 'Nancy', 'none left', '**', '#1', '#FFF', '#sale!'])('%j is a value', (text) => {
  expect(kindsOf(text)).toEqual({ isNull: false, isInWords: false, isError: false });
});
