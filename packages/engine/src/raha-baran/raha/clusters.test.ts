import { seededRandom } from '@emend/table';
import { bitsWhere, hasBit } from '@emend/table/bit-set';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SEEDED } from '../../testing/columns';
import { averageLinkage } from './average-linkage';
import { clusterColumn, cut } from './clusters';
import { cosineDistance, distancesFrom } from './cosine-distance';
import { buildFeatures } from './features';
import { propagateIfHomogeneous, propagateMajority } from './propagation';
import { pickRepresentatives } from './representatives';
import { drawBySoftmax, novelty } from './sample';

const STRATEGIES = 40;

/** Rows of bits, drawn from a few so that some repeat. */
const bitRows = fc
  .array(fc.array(fc.boolean(), { minLength: STRATEGIES, maxLength: STRATEGIES }), {
    minLength: 1,
    maxLength: 12,
  })
  .chain((distinct) =>
    fc.array(fc.constantFrom(...distinct, Array(STRATEGIES).fill(false)), {
      minLength: 1,
      maxLength: 30,
      size: 'max',
    }),
  );

function cluster(rows) {
  const marks = rows[0].map((_, id) => ({
    sign: { id },
    per: 'row',
    bits: bitsWhere(rows.length, (row) => rows[row][id]),
  }));
  const table = { columns: [{ codes: new Uint32Array(rows.length) }] };
  return clusterColumn(table, { column: 0, counts: Uint32Array.of(rows.length), marks });
}

function randomPoints(count, seed) {
  const random = seededRandom(seed);
  const points = Array.from({ length: count }, () => [random(), random()]);
  return {
    weights: points.map(() => 1 + Math.floor(random() * 3)),
    distance: (a, b) => Math.hypot(points[a][0] - points[b][0], points[a][1] - points[b][1]),
  };
}

it('gives each row the marks of its value and its own, across words of both', () => {
  const random = seededRandom(5);
  const codes = Uint32Array.from({ length: 150 }, () => random() * 70);
  const counts = Uint32Array.from({ length: 70 }, (_, code) => codes.filter((each) => each === code).length);
  const marks = Array.from({ length: 75 }, (_, id) => {
    const per = random() < 0.5 ? 'code' : 'row';
    return { sign: { id }, per, bits: bitsWhere(per === 'code' ? 70 : 150, () => random() < 0.3) };
  });
  const { bits, width, vectorOfRow, signs } = buildFeatures(codes, counts, marks);
  marks.forEach((own, feature) => {
    const expected = Array.from(codes, (code, row) => hasBit(own.bits, own.per === 'code' ? code : row));
    expect(Array.from(vectorOfRow, (vector) => hasBit(bits, feature, vector * width))).toEqual(expected);
    expect(signs[feature].share).toBe(expected.filter(Boolean).length / 150);
  });
});

it('keeps each distinct vector once, without its constant bits, at the right distances', () => {
  const property = fc.property(bitRows, (rows) => {
    const features = cluster(rows);
    const varying = [...rows[0].keys()].filter((id) => rows.some((row) => row[id] !== rows[0][id]));
    const plain = rows.map((row) => varying.map((id) => Number(row[id])));
    const stored = [...features.vectorOfRow].map((vector) =>
      varying.map((_, bit) => Number(hasBit(features.bits, bit, vector * features.width))),
    );
    expect(stored).toEqual(plain);
    expect([...features.weights]).toEqual(
      [...new Set(plain.map(String))].map((key) => plain.filter((row) => String(row) === key).length),
    );
    const dot = (a, b) => a.reduce((sum, bit, index) => sum + bit * b[index], 0);
    plain.forEach((row, index) => {
      const cosine =
        String(row) === String(plain[0])
          ? 1
          : dot(row, plain[0]) / Math.sqrt(dot(row, row) * dot(plain[0], plain[0]));
      expect(cosineDistance(features)(features.vectorOfRow[index], 0)).toBeCloseTo(1 - (cosine || 0), 9);
    });
    const [distance, toAll, vectors] = [
      cosineDistance(features),
      distancesFrom(features),
      [...features.weights.keys()],
    ];
    for (const from of vectors) expect([...toAll(from)]).toEqual(vectors.map((to) => distance(from, to)));
  });
  fc.assert(property, SEEDED);
});

it('merges weighted leaves as plain average linkage merges their copies', () => {
  const property = fc.property(fc.integer({ min: 1, max: 12 }), fc.nat(), (count, seed) => {
    const { weights, distance } = randomPoints(count, seed);
    const clusters = weights.flatMap((weight, leaf) => Array.from({ length: weight }, () => [leaf]));
    const expected = [];
    while (clusters.length > 1) {
      const gap = (a, b) =>
        a.flatMap((x) => b.map((y) => distance(x, y))).reduce((sum, each) => sum + each) /
        (a.length * b.length);
      const pairs = clusters.flatMap((a, i) =>
        clusters.slice(0, i).map((b, j) => ({ i, j, height: gap(a, b) })),
      );
      const { i, j, height } = pairs.sort((a, b) => a.height - b.height)[0];
      if (height > 0)
        expected.push({ kept: clusters[j][0], absorbed: clusters[i][0], height: expect.closeTo(height, 9) });
      clusters[j].push(...clusters.splice(i, 1)[0]);
    }
    expect(averageLinkage(weights, distance)).toEqual(expected);
  });
  fc.assert(property, SEEDED);
});

it('picks the heaviest and then the farthest, and attaches each item to its nearest pick', () => {
  const property = fc.property(fc.nat(), (seed) => {
    const { weights, distance } = randomPoints(30, seed);
    const { picks, nearest } = pickRepresentatives(
      Uint32Array.from(weights),
      (from) => Float64Array.from(weights, (_, item) => distance(from, item)),
      4,
    );
    const gapTo = (some) => (item) => Math.min(...some.map((pick) => distance(pick, item)));
    const items = [...weights.keys()];
    expect(picks).toHaveLength(4);
    expect(weights[picks[0]]).toBe(Math.max(...weights));
    for (const count of [1, 2, 3]) {
      const gap = gapTo(picks.slice(0, count));
      expect(gap(picks[count])).toBe(Math.max(...items.map(gap)));
    }
    expect(items.map((item) => distance(picks[nearest[item]], item))).toEqual(items.map(gapTo(picks)));
  });
  fc.assert(property, SEEDED);
});

const labelledTrees = fc
  .tuple(bitRows, fc.array(fc.tuple(fc.nat(), fc.boolean()), { maxLength: 8 }))
  .map(([rows, answers]) => {
    const tree = cluster(rows);
    const labels = answers.map(([at, wrong]) => ({
      row: at % rows.length,
      leaf: tree.leafOfRow[at % rows.length],
      wrong,
    }));
    const labelsWith = (leaf, count) =>
      labels.filter((label) => cut(tree, count)[label.leaf] === cut(tree, count)[leaf]);
    return { rows, tree, labels, labelsWith, leaves: [...tree.leafWeights.keys()] };
  });

it('cuts into as many clusters as asked, each within one of the coarser cut', () => {
  const property = fc.property(labelledTrees, fc.integer({ min: 1, max: 14 }), ({ tree, leaves }, count) => {
    const [coarse, fine] = [cut(tree, count), cut(tree, count + 1)];
    expect(new Set(coarse).size).toBe(Math.min(count, leaves.length));
    expect(leaves.map((leaf) => coarse[fine[leaf]])).toEqual([...coarse]);
  });
  fc.assert(property, SEEDED);
});

it('spreads a label through the largest cluster that agrees on it, or by majority', () => {
  const property = fc.property(
    labelledTrees,
    fc.integer({ min: 1, max: 4 }),
    ({ tree, labels, labelsWith, leaves }, count) => {
      const agreed = (leaf, clusters) => {
        const kinds = [...new Set(labelsWith(leaf, clusters).map(({ wrong }) => wrong))];
        if (kinds.length < 2) return kinds[0];
        return clusters < leaves.length ? agreed(leaf, clusters + 1) : undefined;
      };
      const lead = (leaf) => labelsWith(leaf, count).reduce((sum, { wrong }) => sum + (wrong ? 1 : -1), 0);
      expect(propagateIfHomogeneous(tree, count, labels)).toEqual(leaves.map((leaf) => agreed(leaf, count)));
      expect(propagateMajority(tree, count, labels)).toEqual(
        leaves.map((leaf) => (lead(leaf) === 0 ? undefined : lead(leaf) > 0)),
      );
    },
  );
  fc.assert(property, SEEDED);
});

it('scores a row by how few labels its clusters have', () => {
  const property = fc.property(labelledTrees, ({ rows, tree, labels, labelsWith }) => {
    const expected = rows.map(
      (_, row) => 2 * Math.exp(-labelsWith(tree.leafOfRow[row], labels.length + 2).length),
    );
    expect([
      ...novelty(
        [tree, tree],
        rows.length,
        labels.map(({ row }) => row),
      ),
    ]).toEqual(expected);
  });
  fc.assert(property, SEEDED);
});

it('draws the row whose score is highest with its noise', () => {
  const scoreLists = fc.array(fc.double({ min: 0, max: 3, noNaN: true }), {
    minLength: 1,
    maxLength: 500,
    size: 'max',
  });
  const property = fc.property(scoreLists, fc.nat(), (scores, seed) => {
    const random = seededRandom(seed);
    const noisy = scores.map((score) => 2 * score - Math.log(-Math.log(random())));
    expect(drawBySoftmax(Float64Array.from(scores), 2, seededRandom(seed))).toBe(
      noisy.indexOf(Math.max(...noisy)),
    );
  });
  fc.assert(property, SEEDED);
});
