import { expect, test } from 'vitest';
import { openFormat } from './column-format';
import { openColumn, sampleOfTexts } from './testing/open-column';

const FEES = ['£25.00', '£25.00', '£1,500.00', '40', 'n/a', 'ask us', ''];

test('tells how much it can read, how much of that is in style, and an example', async () => {
  expect(await openColumn(FEES)).toMatchObject({
    type: 'money',
    coverage: 0.8,
    share: 0.75,
    example: '£25.00',
  });
});

test('takes stray spaces, and reads no blank', async () => {
  const format = await openColumn(FEES);
  expect([' £ 7\u200b ', ' '].map((text) => format.restyle(text)?.text)).toEqual(['£7.00', undefined]);
});

test.each([
  ['17k', '£17,000.00', true],
  ['17k', '17000', true],
  ['17k', '17.00', false],
  ['€5', '£5.00', false],
  ['ask us', 'ask us', false],
])('knows whether %s to %s keeps the meaning', async (before, after, isKept) => {
  expect((await openColumn(FEES)).keepsMeaning(before, after)).toBe(isKept);
});

test('refuses an example that is not of the type', async () => {
  await expect(openFormat('date', sampleOfTexts(['2024-01-31']), 'soon')).rejects.toThrow(
    new RangeError('“soon” is not a way to write the type “Date”.'),
  );
});

test('holds to a chosen style against labels, and spares nothing in it', async () => {
  const format = await openColumn(['18', '18.6', '18.65'], { example: '1.50', labels: { '18.60': '18.6' } });
  expect(format.restyle('18.6')?.text).toBe('18.60');
});

test('gives each set of labels its own answer, whatever was asked before', async () => {
  const find = await openFormat('money', sampleOfTexts(FEES));
  const bare = [{ value: '£25.00', truth: '25' }];
  expect([[], bare, [], bare].map((labels) => find(labels)?.example)).toEqual([
    '£25.00',
    '40',
    '£25.00',
    '40',
  ]);
});

test('gives text no format', async () => {
  expect((await openFormat('text', sampleOfTexts(FEES)))()).toBeUndefined();
});
