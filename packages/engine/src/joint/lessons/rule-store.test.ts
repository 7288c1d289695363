import { expect, it } from 'vitest';
import { lexiconOf, times } from '../testing/surveyed';
import { RuleStore } from './rule-store';

it('remembers what a rule gives, for more values than it has room for', async () => {
  const lexicon = await lexiconOf(times(4000, (at) => (at % 2 ? `${at} kg` : `${at}`)));
  const store = new RuleStore();
  const values = times(4000, (row) => lexicon.inRow(row));
  for (const row of [1, 3]) {
    for (const stored of store.taughtBy(values[row].text, String(row))) {
      const fresh = values.map(({ text }) => stored.rule.apply(text) ?? text);
      const twice = values.flatMap((value) => [value, value]);
      const kept = twice.map((value) => stored.outputFor(value) ?? value.text);
      expect(kept).toEqual(fresh.flatMap((text) => [text, text]));
    }
  }
});
