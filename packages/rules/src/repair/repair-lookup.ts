import { type Factor, type Proposal, valueAt } from '@emend/table';
import { listed } from '@emend/text/words';
import { answersOf, describeAnswer, joinOnKeys } from '../check/lookup';
import { countsAsBlank, rowsMeeting } from '../check/scope';
import { membersOf } from '../groups';
import type { RuleOf } from '../rule';
import { type Columns, describeCells, type RuleSource, resolve } from '../source';
import { findNearKeys, type Key } from './near-keys';
import { type CreditedRule, isOpen, type Proposals, type RepairScope } from './repair';

const REPAIRER: Factor = { role: 'repairer', key: 'lookup', name: 'Look-up repairer' };

/** By how the reference row was found. They order proposals, and are not measured rates. */
const CONFIDENCE = { listed: 0.95, respelt: 0.9, corroborated: 0.85, mistyped: 0.7 };

interface Match {
  /** A row of the reference table. */
  readonly row: number;
  readonly by: keyof typeof CONFIDENCE;
}

const keyAt = (source: Columns, columns: readonly number[], row: number): Key =>
  columns.map((id) => valueAt(source.column(id), row));

const keyColumns = ({ keys }: RuleOf<'lookup'>) => [
  keys.map((pair) => pair.column),
  keys.map((pair) => pair.reference),
];

const digitsOf = (key: Key): string => key.join('').replace(/\D/g, '');

/** Each is held in memory while the reference is read. */
const MOST_STRAYS = 1_000_000;

/** For each of our keys that is not listed, a row of each reference key near it. */
function nearRows(rule: RuleOf<'lookup'>, source: Columns, ours: Int32Array, theirs: Int32Array) {
  const strays: number[] = [];
  for (let key = 0; key < ours.length && strays.length < MOST_STRAYS; key++)
    if (ours[key] >= 0 && theirs[key] < 0) strays.push(key);
  const known = theirs.filter((row) => row >= 0);
  const [columns, references] = keyColumns(rule);
  function* knownKeys() {
    for (const row of known) yield keyAt(source, references, row);
  }
  const near = findNearKeys(
    strays.map((key) => keyAt(source, columns, ours[key])),
    knownKeys(),
  );
  const rowsOf = (indexes: number[]) => indexes.map((index) => known[index]);
  return new Map(
    near.map(({ respelt, mistyped }, at) => [
      strays[at],
      { respelt: rowsOf(respelt), mistyped: rowsOf(mistyped) },
    ]),
  );
}

/** Finds the reference row that each of ours stands for, and what that row's key says of the other columns. */
function matcherOf(rule: RuleOf<'lookup'>, source: Columns) {
  const [ours, theirs] = joinOnKeys(rule, source, rowsMeeting(rule, source), source);
  const [columns, references] = keyColumns(rule);
  const members = membersOf(theirs);
  const near = nearRows(rule, source, membersOf(ours), members);
  const answers = rule.agree.map((pair) => ({ pair, ...answersOf(rule, theirs, source, pair) }));
  const answersFor = (row: number, referenceRow: number) =>
    answers.flatMap(({ pair, rowOf, isMixed }) => {
      const key = theirs.of[referenceRow];
      if (rowOf[key] < 0 || isMixed[key]) return [];
      const after = valueAt(source.column(pair.reference), rowOf[key]);
      return { column: pair.column, before: valueAt(source.column(pair.column), row), after };
    });

  function matchOf(row: number): Match | undefined {
    if (ours.of[row] < 0) return undefined;
    if (members[ours.of[row]] >= 0) return { row: members[ours.of[row]], by: 'listed' };
    const { respelt, mistyped } = near.get(ours.of[row]) ?? { respelt: [], mistyped: [] };
    if (respelt.length === 1) return { row: respelt[0], by: 'respelt' };
    const evidence = (other: number) =>
      answersFor(row, other).filter(({ before }) => !countsAsBlank(rule, before));
    const possible = [...respelt, ...mistyped].filter((other) =>
      evidence(other).every(({ before, after }) => before === after),
    );
    if (possible.length !== 1) return undefined;
    const [other] = possible;
    if (evidence(other).length > 0) return { row: other, by: 'corroborated' };
    // A number that is one digit off is as likely to be another number, which the reference lacks.
    const [key, nearest] = [keyAt(source, columns, row), keyAt(source, references, other)];
    return mistyped.length === 1 && digitsOf(key) === digitsOf(nearest)
      ? { row: other, by: 'mistyped' }
      : undefined;
  }

  return { matchOf, answersFor };
}

/**
 * Copies the matched row's values into the columns that must agree with it. A key that is not listed becomes
 * the one listed key near it, if there is just one. Throws a RuleError if the rule cannot run.
 */
export function repairLookup(
  { rule, factors: credited }: CreditedRule<'lookup'>,
  given: RuleSource,
  scope: RepairScope = {},
): Proposals {
  const source = resolve([rule], given);
  const { matchOf, answersFor } = matcherOf(rule, source);
  const factors = [REPAIRER, ...credited];
  const [columns, references] = keyColumns(rule);
  const titles = listed(columns.map((column) => source.column(column).title));
  const proposals: Proposals = new Map();
  for (let row = 0; row < source.rowCount; row++) {
    const match = matchOf(row);
    if (!match) continue;
    const propose = (column: number, argument: Pick<Proposal, 'after' | 'reason' | 'pattern'>) => {
      if (!proposals.has(column)) proposals.set(column, []);
      proposals.get(column)?.push({ row, confidence: CONFIDENCE[match.by], factors, ...argument });
    };
    const key = () => describeCells(source, references, match.row);
    const wrongParts = rule.keys
      .map(({ column, reference }) => ({ column, after: valueAt(source.column(reference), match.row) }))
      .filter(({ column, after }) => after !== valueAt(source.column(column), row));
    if (!wrongParts.every(({ column }) => isOpen(scope, row, column))) continue;
    for (const { column, after } of wrongParts) {
      const pattern =
        match.by === 'respelt' ? 'Spell as the reference table does' : 'Use the nearest listed value';
      propose(column, { after, pattern, reason: `The nearest entry in the reference table is ${key()}` });
    }
    for (const { column, before, after } of answersFor(row, match.row)) {
      if (before === after || (rule.blanks === 'skip' && countsAsBlank(rule, before))) continue;
      if (!isOpen(scope, row, column)) continue;
      propose(column, { after, pattern: `Look up by ${titles}`, reason: describeAnswer(key(), after) });
    }
  }
  return proposals;
}
