import { columnTitle, type Factor, type Proposal, type Table, valueAt } from '@emend/table';
import { CODE_LENGTH, counted, figure, groupSays, hashOf, quote } from '@emend/text';
import { dependencyFactor } from '../../findings/factors';
import { memoise } from '../../memoise';
import type { Determinant } from '../context/determinant';
import type { Equation } from '../context/equations';
import type { RuleOutput } from '../lessons/rule-book';
import type { ExplainedCell, Explanation } from '../model/explained-cell';
import type { Explainer } from '../model/explainer';
import type { Value } from '../values/value';

export const DETECTOR: Factor = { role: 'detector', key: 'joint', name: 'Joint model' };
const REPAIRER: Factor = { role: 'repairer', key: 'joint', name: 'Joint model' };
const PLAIN_FACTORS = [DETECTOR, REPAIRER];

export type RepairWording = Pick<Proposal, 'reason' | 'pattern' | 'factors' | 'groupColumns'>;

/** A rule is the easiest account to check at a glance, so it words the reason even when another is somewhat likelier. */
const RULE_PREFERENCE = 20;

function leadingExplanation(cell: ExplainedCell, repair: Value): Explanation {
  const appeal = ({ output, probability }: Explanation) =>
    output && output.exampleCount > 1 ? RULE_PREFERENCE * probability : probability;
  return cell.explanations
    .filter(({ candidate }) => candidate?.text === repair.text)
    .reduce((best, other) => (appeal(other) > appeal(best) ? other : best));
}

/** Puts a column's repairs into a data steward's words, and names what each owes itself to. */
export class RepairWriter {
  private readonly factorSets = new Map<unknown, readonly Factor[]>();
  private readonly titlesOf = memoise(({ columns }: Determinant) =>
    columns.map((column) => columnTitle(this.table.header, column)),
  );

  constructor(
    private readonly table: Table,
    private readonly explainer: Explainer,
  ) {}

  /** One list for each `key`, since equal lists are stored once. */
  factorsWith(key: unknown, rules: () => Factor[]): readonly Factor[] {
    const factors = this.factorSets.get(key) ?? [...PLAIN_FACTORS, ...rules()];
    this.factorSets.set(key, factors);
    return factors;
  }

  private byRule({ rule, exampleCount }: RuleOutput): RepairWording {
    const { column } = this.explainer.lessons.kept;
    return {
      pattern: rule.title,
      reason: `${rule.title}, as in ${counted(exampleCount, 'row')} you fixed`,
      factors: this.factorsWith(rule, () => [
        {
          role: 'rule',
          // A rule's key may hold whole values, and a factor's must be short.
          key: `learned:${column}:${hashOf(rule.key) >>> 0}`,
          name: `${columnTitle(this.table.header, column)}: ${rule.title}`,
        },
      ]),
    };
  }

  private byEquation({ operator, columns }: Equation): RepairWording {
    const [a, b, result] = columns.map((column) => columnTitle(this.table.header, column));
    const name = `${a} ${operator} ${b} = ${result}`;
    const { column } = this.explainer.lessons.kept;
    return {
      pattern: `Work out from ${name}`,
      reason: `${name} holds in most rows, but not in this one`,
      factors: this.factorsWith(name, () => [{ role: 'rule', key: `equation:${operator}:${columns}`, name }]),
      groupColumns: columns.filter((other) => other !== column),
    };
  }

  /** Plain counts of rows, which a person can check, rather than the weighted votes. */
  private countGroup(determinant: Determinant, row: number, repair: Value) {
    const { examples } = this.explainer.lessons;
    const { groups, counts } = determinant.grouping;
    const group = groups[row];
    let agreeing = determinant.headCounts(group).weightOf(repair);
    for (const { row: labelled, value, truth } of examples.values()) {
      if (truth && groups[labelled] === group)
        agreeing += Number(truth.is(repair)) - Number(value.is(repair));
    }
    return { agreeing, size: counts[group] };
  }

  private byGroup(determinant: Determinant, row: number, value: Value, repair: Value): RepairWording {
    const { table } = this;
    const {
      trust,
      kept: { column },
    } = this.explainer.lessons;
    const { columns } = determinant;
    const titles = this.titlesOf(determinant);
    const deciding = columns.map((other, at) => [titles[at], valueAt(table.columns[other], row)] as const);
    const { agreeing, size } = this.countGroup(determinant, row, repair);
    const source = trust && columnTitle(table.header, trust.column);
    const weighting = trust ? `, and each ${source} counts by how often it proved right` : '';
    return {
      pattern: `${value.isNull ? 'Fill in from rows' : 'Match other rows'} with the same ${titles.join(' and ')}`,
      reason: groupSays(agreeing, size, deciding, repair.text) + weighting,
      factors: this.factorsWith(determinant, () => [
        dependencyFactor(table, columns, column),
        ...(trust
          ? [{ role: 'rule', key: `trust:${trust.column}>${column}`, name: `Trust by ${source}` } as const]
          : []),
      ]),
      groupColumns: columns,
    };
  }

  /** `cell` is the explainer's latest, weighed. */
  describe(row: number, cell: ExplainedCell, repair: Value): RepairWording {
    const {
      block: { kind },
      output,
    } = leadingExplanation(cell, repair);
    if (output) return this.byRule(output);
    const { context, lessons } = this.explainer;
    if (kind === 'computed' && lessons.kept.arithmetic)
      return this.byEquation(lessons.kept.arithmetic.equation);
    const value = lessons.kept.lexicon.inRow(row);
    const factors = PLAIN_FACTORS;
    const { count, text } = repair;
    const held = `${counted(count, 'row')} ${count === 1 ? 'has' : 'have'}`;
    const backer = context.backer(repair);
    if (kind === 'typo' && count === 0) {
      return {
        pattern: 'Respell like other values',
        reason: `Looks like a typo of ${quote(text)}, going by how the column is spelled`,
        factors,
      };
    }
    // One number or short code is no typo of another. If it is wrong, it is its group that says so.
    const isValueItself =
      lessons.kept.knowledge.isValid(value) ||
      (value.text.length <= CODE_LENGTH && value.shape === repair.shape);
    if (kind === 'typo' && count > 1 && !(backer && isValueItself))
      return { pattern: 'Fix a typo', reason: `Typo of ${quote(text)}, which ${held}`, factors };
    if (backer) return this.byGroup(backer, row, value, repair);
    const reason = `${figure(count)} of ${counted(this.table.rowCount, 'row')} ${count === 1 ? 'has' : 'have'} ${quote(text)}`;
    if (value.isNull) return { pattern: 'Fill in with a usual value', reason, factors };
    const isLike = value.resemblanceTo(repair).similarity > 1;
    return isLike
      ? { pattern: 'Match a similar value', reason: `Resembles ${quote(text)}, which ${held}`, factors }
      : { pattern: 'Replace with a usual value', reason, factors };
  }
}
