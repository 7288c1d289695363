import { seededRandom, tableFromRows } from '@emend/table';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from '../testing/columns';
import { Groups } from './answers';
import { NeighbourSearch } from './blocking';
import { cluster } from './clusters';
import { compareStretch } from './compare';
import { Heap } from './heap';
import { fitLogistic, predict } from './logistic';
import { recordLikenessAt } from './pairs';
import { plainWords, readPlainColumn } from './plain-column';
import { indexRecords } from './records';
import { emptySketches, SketchReader, sketch } from './sketches';
import { TermReader } from './terms';
import { generatePeople } from './testing/people';
import { duplicateTruth } from './truth';

const range = (length) => Array.from({ length }, (_, index) => index);
const allPairs = (count) =>
  range(count).flatMap((a) =>
    range(count)
      .slice(a + 1)
      .map((b) => [a, b]),
  );

test('the heap gives what sorting gives', () => {
  const property = fc.property(fc.array(fc.nat(20), { size: 'medium' }), (numbers) => {
    const heap = new Heap();
    for (const number of numbers) heap.push(number, number);
    expect(numbers.map(() => heap.pop())).toEqual(numbers.toSorted((a, b) => b - a));
    expect(heap.topPriority).toBe(-Infinity);
  });
  fc.assert(property, SEEDED);
});

const USUAL_TERMS = 80;

const plainOf = (table) => table.columns.map((_, column) => readPlainColumn(table, { column }));

function indexed(table) {
  const records = indexRecords(table, { plain: plainOf(table) });
  const reader = new TermReader(records);
  const termsOf = (record) => {
    const count = reader.ofRecord(record);
    return reader.terms.slice(0, count);
  };
  return { records, termsOf };
}

test('a value in ASCII reads as any other, and its terms are its words, its whole and its trigrams', () => {
  const value = fc.string({ unit: fc.constantFrom(...`aAbZ19 '-@[\té`), maxLength: 12 });
  const termsIn = (text) => {
    const letters = text.replaceAll(' ', '');
    const trigrams = [...letters].map((_, at) => `#${`^${letters}$`.slice(at, at + 3)}`);
    return new Set(text === '' ? [] : [...text.split(' '), letters, ...trigrams]);
  };
  const property = fc.property(value, value, (a, b) => {
    const table = tableFromRows(['A'], [[a], [b], [b]]);
    const [{ bytes, starts }] = plainOf(table);
    expect(Buffer.from(bytes.subarray(0, starts[1])).toString()).toBe(plainWords(a));
    const { records, termsOf } = indexed(table);
    const [ofA, ofB] = [0, 1].map((row) => termsOf(records.rows.indexOf(row)));
    const [inA, inB] = [a, b].map((text) => termsIn(plainWords(text)));
    expect([ofA.length, new Set([...ofA, ...ofB]).size]).toEqual([inA.size, new Set([...inA, ...inB]).size]);
  });
  fc.assert(property, SEEDED);
});

test('sketches estimate the weight that records share', () => {
  const { records, termsOf } = indexed(generatePeople(100).table);
  const sketches = emptySketches(100, USUAL_TERMS);
  for (const record of range(100)) sketch(sketches, record, termsOf(record));
  const reader = new SketchReader(sketches, records.termWeights);
  const weigh = (terms) => terms.reduce((sum, term) => sum + records.termWeights[term], 0);
  const errors = range(100).flatMap((record) => {
    const own = termsOf(record);
    reader.takeInHand(record, own);
    return range(100).map((other) => {
      const shared = weigh(termsOf(other).filter((term) => own.includes(term)));
      return (reader.sharedWith(other) - shared) / weigh(own);
    });
  });
  expect(Math.hypot(...errors) / Math.sqrt(errors.length)).toBeLessThan(0.05);
});

test('a table that is large enough for sketches keeps the pairs that are alike, and few others', () => {
  const { records, termsOf } = indexed(generatePeople(400).table);
  const sketches = emptySketches(400, USUAL_TERMS);
  for (const record of range(400)) sketch(sketches, record, termsOf(record));
  const [all, kept] = [records, { ...records, sketches }].map((each) => {
    const pairs = compareStretch(undefined, { records: each, from: 0, to: 400 });
    return range(pairs.firsts.length).map((pair) => [
      pairs.firsts[pair],
      pairs.seconds[pair],
      recordLikenessAt(pairs, pair),
    ]);
  });
  const alike = (pairs) => pairs.filter(([, , likeness]) => likeness >= 0.35);
  expect(alike(kept).length).toBeGreaterThan(100);
  expect(alike(kept)).toEqual(alike(all));
  expect(kept.length).toBeLessThan(all.length);
});

test('blocking finds the neighbour that comparing every pair finds', () => {
  const { records, termsOf } = indexed(generatePeople(100).table);
  const originals = range(100).filter((record) => records.originals[record] === record);
  const terms = range(100).map((record) => new Set(termsOf(record)));
  const weigh = (list) => list.reduce((sum, term) => sum + records.termWeights[term], 0);
  const cosine = (a, b) =>
    weigh([...terms[a]].filter((term) => terms[b].has(term))) /
    Math.sqrt(weigh([...terms[a]]) * weigh([...terms[b]]));
  const search = new NeighbourSearch(records);
  for (const record of originals) {
    const best = Math.max(
      ...originals.filter((other) => other !== record).map((other) => cosine(record, other)),
    );
    expect(cosine(record, search.neighboursOf(record, termsOf(record))[0])).toBeCloseTo(best, 5);
  }
});

test('clustering joins what recomputing every mean at every step joins', () => {
  const property = fc.property(fc.integer({ min: 2, max: 12 }), fc.nat(), (count, seed) => {
    const random = seededRandom(seed);
    const compared = allPairs(count).filter(() => random() < 0.7);
    const probabilities = Float32Array.from(compared, () => Math.sqrt(random()));
    const apart = allPairs(count).filter(() => random() < 0.05);

    let expected = range(count).map((row) => [row]);
    for (;;) {
      const options = allPairs(expected.length).map(([i, j]) => {
        const [a, b] = [expected[i], expected[j]];
        const spans = (pair) => pair.some((row) => a.includes(row)) && pair.some((row) => b.includes(row));
        const sum = compared.reduce((total, pair, at) => total + (spans(pair) ? probabilities[at] : 0), 0);
        return { a, b, mean: apart.some(spans) ? 0 : sum / (a.length * b.length) };
      });
      const [best] = options.sort((x, y) => y.mean - x.mean);
      if (!(best?.mean > 0.5)) break;
      expected = [...expected.filter((each) => each !== best.a && each !== best.b), [...best.a, ...best.b]];
    }

    const groups = new Groups(count);
    for (const pair of apart) groups.keepApart(...pair);
    const pairs = { width: 1, firsts: compared.map(([a]) => a), seconds: compared.map(([, b]) => b) };
    cluster({ rows: range(count), originals: range(count), pairs }, probabilities, groups);
    expect(range(count).map((row) => groups.rootOf(row))).toEqual(
      range(count).map((row) => Math.min(...expected.find((each) => each.includes(row)))),
    );
  });
  fc.assert(property, { ...SEEDED, numRuns: 300 });
});

test('no nudge to a fitted coefficient makes the examples and the priors likelier', () => {
  const property = fc.property(fc.nat(20), fc.nat(), (count, seed) => {
    const random = seededRandom(seed);
    const priors = range(4).map(() => ({ mean: 4 * random() - 2, spread: 1 + 3 * random() }));
    const examples = range(count).map(() => ({
      features: Float64Array.from(priors, () => random() - 0.5),
      isSame: random() < 0.5,
    }));
    const logPosterior = (at) =>
      examples.reduce(
        (sum, { features, isSame }) => sum + Math.log(Math.abs(Number(!isSame) - predict(at, features))),
        0,
      ) - priors.reduce((sum, { mean, spread }, index) => sum + ((at[index] - mean) / spread) ** 2 / 2, 0);
    const fitted = fitLogistic(priors, examples);
    for (const index of range(4)) {
      for (const nudge of [-0.05, 0.05]) {
        expect(logPosterior(fitted.with(index, fitted[index] + nudge))).toBeLessThan(logPosterior(fitted));
      }
    }
  });
  fc.assert(property, SEEDED);
});

test('scores count every pair within a cluster, and true pairs carry through a third row', () => {
  const truth = duplicateTruth(7, [
    [0, 1],
    [1, 2],
    [3, 4],
  ]);
  expect(
    truth.score([
      [0, 2],
      [3, 4, 5, 6],
    ]),
  ).toEqual({ precision: 2 / 7, recall: 2 / 4, f1: 4 / 11 });
});
