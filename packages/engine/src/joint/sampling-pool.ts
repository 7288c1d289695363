import { sampleIndexes, seededRandom, type Table } from '@emend/table';
import { isWide, MAX_NARROW } from '../width';
import { CLAIM_KINDS } from './claims/claim';
import { findLeads, type Lead } from './leads';
import { NO_HEARSAY, testimonyOf } from './lessons/hearsay';
import { lessonsOf } from './lessons/lessons';
import { NO_LABELS } from './model/backing';
import { type Dirtiness, dirtinessOf, USUAL_DIRTINESS } from './model/dirtiness';
import { Explainer } from './model/explainer';
import { PRIOR_MEANS } from './model/features';
import { Predictor } from './model/predictor';
import type { ColumnSurvey } from './survey';
import { openColumn } from './workspace';

/** The rows to choose from, which stand in for the table so that choosing takes the same time at any size. */
export interface SamplingPool {
  readonly rows: readonly number[];
  /** This many come first and were drawn at random. The rest were picked for looking wrong. */
  readonly randomCount: number;
  /** By column, then by place in `rows`: the chance that the cell is wrong, before any label. */
  readonly priorErrors: readonly Float32Array[];
  /** By column, from all the rows that were scanned. */
  readonly dirtiness: readonly Dirtiness[];
}

const RANDOM_ROWS = 120;
const SUSPICIOUS_ROWS = 120;
const SHIFTED_ROWS = 8;
const LEADS = 80;
const SCANNED_ROWS = { narrow: 1200, wide: 320 };
/** A prime: room for the predictions that the scanned cells share. */
const SCAN_SLOTS = 2039;
const PLAIN = 0.6;
const MIN_SUSPICION = 0.02;
/** Being outvoted or having non-ASCII characters is worth a look, even if the model is not worried yet. */
const CURIOSITY = 0.05;

/** Each column's worst in turn. `rankings` are of places in the scanned rows. */
function pickInTurn(rankings: readonly (readonly number[])[]): number[] {
  const picked = new Set<number>();
  for (let rank = 0; picked.size < SUSPICIOUS_ROWS && rankings.some(({ length }) => rank < length); rank++) {
    for (const ranking of rankings) if (rank < ranking.length) picked.add(ranking[rank]);
  }
  return [...picked].slice(0, SUSPICIOUS_ROWS + MAX_NARROW);
}

/** What the model makes of one column's cells in the scanned rows, before any label. */
export interface ColumnScan {
  readonly errors: Float32Array;
  readonly dirtiness: Dirtiness;
  /** The places that look wrong, worst first. */
  readonly ranking: readonly number[];
  readonly leads: readonly Lead[];
}

function rowsToScan(table: Table, seed: number) {
  const scanned = sampleIndexes(
    table.rowCount,
    SCANNED_ROWS[isWide(table) ? 'wide' : 'narrow'],
    seededRandom(seed, 'pool'),
  );
  return {
    scanned,
    randomCount: scanned.length <= RANDOM_ROWS + SUSPICIOUS_ROWS ? scanned.length : RANDOM_ROWS,
  };
}

export async function scanColumn(
  table: Table,
  { survey, seed }: { survey: ColumnSurvey; seed: number },
): Promise<ColumnScan> {
  const { scanned, randomCount } = rowsToScan(table, seed);
  const lessons = lessonsOf(testimonyOf(await openColumn(table, survey), []), NO_HEARSAY, undefined);
  const predictor = new Predictor(
    new Explainer(lessons, USUAL_DIRTINESS),
    PRIOR_MEANS,
    NO_LABELS,
    SCAN_SLOTS,
  );
  const { lexicon } = lessons.kept;
  const errors = new Float32Array(scanned.length);
  const suspicions = new Float32Array(scanned.length);
  const suspects: number[] = [];
  let errorCount = 0;
  let typoCount = 0;
  for (let place = 0; place < scanned.length; place++) {
    const prediction = predictor.predict(scanned[place]);
    const { repair, repairClaim, isOutvoted } = prediction;
    const error = prediction.error + prediction.heldBack;
    const value = lexicon.inRow(scanned[place]);
    const isUntidy = repairClaim !== undefined && CLAIM_KINDS[repairClaim.kind].isTidying;
    // Only a label can tell whether nulls are errors.
    if (error > PLAIN && !value.isNull && !isUntidy) {
      errorCount++;
      if (repair !== undefined && value.resemblanceTo(lexicon.of(repair)).typo) typoCount++;
    }
    errors[place] = error;
    suspicions[place] =
      (isUntidy ? 1 - prediction.confidence : error) + (isOutvoted || value.isForeign ? CURIOSITY : 0);
    if (place >= randomCount && suspicions[place] > MIN_SUSPICION) suspects.push(place);
  }
  return {
    errors,
    dirtiness: dirtinessOf(errorCount, typoCount, scanned.length),
    ranking: suspects.sort((a, b) => suspicions[b] - suspicions[a]),
    leads: findLeads(lessons),
  };
}

export function drawPool(
  table: Table,
  shiftedRows: readonly number[],
  columns: readonly ColumnScan[],
  seed: number,
): SamplingPool {
  const { scanned, randomCount } = rowsToScan(table, seed);
  const places = [...Array(randomCount).keys(), ...pickInTurn(columns.map(({ ranking }) => ranking))];
  const leads = columns
    .flatMap(({ leads }) => leads)
    .sort((a, b) => b.stake - a.stake)
    .slice(0, LEADS);
  const rows = new Set([
    ...places.map((place) => scanned[place]),
    ...shiftedRows.slice(0, SHIFTED_ROWS),
    ...leads.map(({ row }) => row),
  ]);
  return {
    rows: [...rows],
    randomCount,
    dirtiness: columns.map(({ dirtiness }) => dirtiness),
    // A row that was not scanned is there for its claims, which the sampler sees for itself.
    priorErrors: columns.map(({ errors }) => Float32Array.from(rows, (_, at) => errors[places[at]] ?? 0)),
  };
}
