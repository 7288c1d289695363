import { getCountries, getExampleNumber } from 'libphonenumber-js/min';
import examples from 'libphonenumber-js/mobile/examples';
import { expect, test } from 'vitest';
import { planFor } from './numbering-plans';
import { dial } from './phone-numbers';

const numbers = getCountries().flatMap((country) => getExampleNumber(country, examples) ?? []);

test('a number of every country is read as the library reads it', () => {
  expect(numbers.length).toBeGreaterThan(200);
  expect(numbers.map((number) => dial(number.formatInternational(), planFor)?.abroad)).toEqual(
    numbers.map((number) => ({ exit: '', code: number.countryCallingCode, digits: number.nationalNumber })),
  );
});

test('and is grouped as the library groups it', () => {
  const grouped = numbers.map(({ countryCallingCode, nationalNumber }) => [
    countryCallingCode,
    planFor(countryCallingCode)?.groupsOf(nationalNumber),
  ]);
  expect(grouped).toEqual(
    numbers.map((number) => {
      const [, ...groups] = number.formatInternational().split(' ');
      return [number.countryCallingCode, groups.map(({ length }) => length)];
    }),
  );
});
