import { mix } from '@emend/text';

/** Some of a column's distinct values, from which the share of its rows that have any trait can be estimated. */
export interface CodeSample {
  readonly codes: readonly number[];
  /** How many rows each stands for. */
  readonly rows: readonly number[];
}

const SAMPLED_VALUES = 50_000;

/** All the values of most columns. Of a longer dictionary, the common ones and a share of the rest. */
export function sampleCodes(counts: Uint32Array, size = SAMPLED_VALUES): CodeSample {
  const stride = Math.ceil(counts.length / size);
  const [codes, rows]: number[][] = [[], []];
  for (let code = 0; code < counts.length; code++) {
    const isCommon = counts[code] >= stride;
    // By a hash, as every nth value may be of one kind.
    if (!isCommon && (mix(code, stride) >>> 1) % stride !== 0) continue;
    codes.push(code);
    rows.push(isCommon ? counts[code] : stride * counts[code]);
  }
  return { codes, rows };
}
