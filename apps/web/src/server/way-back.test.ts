import { expect, test } from 'vitest';
import { signInHref, wayBack } from './way-back';

test.each(['/', '/people', '/tables/1?row=5&search=a%26b+c&next=%2F%2Fx'])(
  'signing in leads back to %s',
  (path) => {
    expect(wayBack(new URL(signInHref(path), 'https://emend.example').searchParams.get('next'))).toBe(path);
  },
);

test.each([
  [undefined],
  [['/people', '/queues']],
  ['https://elsewhere.test/people'],
  ['//elsewhere.test/people'],
  ['/\\elsewhere.test/people'],
  ['/\t/elsewhere.test/people'],
  ['/.//elsewhere.test/people'],
  ['blob:http://site.invalid/people'],
  ['javascript:alert(1)'],
  ['http://'],
])('%j is no path of this site, and leads home', (next) => {
  expect(wayBack(next)).toBe('/');
});
