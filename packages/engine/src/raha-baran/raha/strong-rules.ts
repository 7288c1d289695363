import type { Table } from '@emend/table';
import { countBits, hasBit } from '@emend/table/bit-set';
import { sharedCopy } from '@emend/table/shared-memory';
import type { ColumnLabel } from '../../labels/column-labels';
import type { Dependency } from '../../profile/dependencies';
import { MAX_DEPENDENCIES } from '../../profile/surroundings';
import type { Features } from './features';
import { knowledgeBase } from './strategies/knowledge-base';
import { ruleViolations } from './strategies/rule-violations';
import type { Sign, StrategyInput } from './strategies/strategy';

/** The labelled cells that strong rules speak against, and how many of them were wrong. */
export interface RuleRecord {
  readonly wrongCount: number;
  readonly labelCount: number;
}

const MIN_STRENGTH = 0.5;
const RULES_TO_AGREE = 2;
const MIN_WRONG_LABELS = 2;
const MIN_WRONG_SHARE = 0.7;

/** The features that mark the cells which a reference contradicts or, failing that, the strongest dependencies outvote. */
export function strongRules({ signs }: { signs: readonly Sign[] }): number[] {
  const byReference = signs.findIndex(({ kind }) => kind === 'contradicted');
  if (byReference >= 0) return [byReference];
  const isStrong = (feature: number) => {
    const sign = signs[feature];
    return sign.kind === 'outvoted' && sign.strength >= MIN_STRENGTH;
  };
  return [...signs.keys()].filter(isStrong).slice(0, RULES_TO_AGREE);
}

export const strongDeterminants = (dependencies: readonly Dependency[]): Dependency[] =>
  dependencies.slice(0, MAX_DEPENDENCIES).filter(({ strength }) => strength >= MIN_STRENGTH);

export const breaksRules = ({ bits, width }: Features, rules: readonly number[], vector: number): boolean =>
  rules.length > 0 && rules.every((feature) => hasBit(bits, feature, vector * width));

/**
 * A bit for each row that breaks the column's strong rules, if it has any. It runs only the strategies behind them,
 * so that one column can be cleaned without the features of all the others.
 */
export function findRuleBreakers(table: Table, input: StrategyInput): Uint32Array | undefined {
  const determinants = strongDeterminants(input.determinants);
  const varying = [
    ...ruleViolations(table, { ...input, determinants, dependents: [] }),
    ...knowledgeBase(table, input),
  ].filter(({ per, bits }) => per === 'row' && ![0, table.rowCount].includes(countBits(bits)));
  const rules = strongRules({ signs: varying.map(({ sign }) => sign) }).map((rule) => varying[rule].bits);
  if (rules.length === 0) return undefined;
  return sharedCopy(rules.reduce((all, bits) => all.map((word, index) => word & bits[index])));
}

/**
 * Not in Raha, whose columns learn alone: with few labelled rows, many columns show no error at all. Being outvoted
 * under a strong dependency means the same in every column, so what the labels say of it is pooled. Gives the pooled
 * record for each column, if it is good and that column's own labels do not speak against it.
 */
export function lendRuleRecord(
  breakersByColumn: readonly (Uint32Array | undefined)[],
  labels: readonly (readonly ColumnLabel[])[],
): (RuleRecord | undefined)[] {
  const record = (cells: readonly ColumnLabel[]) => ({
    wrongCount: cells.filter(({ wrong }) => wrong).length,
    labelCount: cells.length,
  });
  const isGood = ({ wrongCount, labelCount }: RuleRecord) => wrongCount >= MIN_WRONG_SHARE * labelCount;
  const breakers = breakersByColumn.map((bits, column) =>
    labels[column].filter(({ row }) => bits && hasBit(bits, row)),
  );
  const pooled = record(breakers.flat());
  const isProven = pooled.wrongCount >= MIN_WRONG_LABELS && isGood(pooled);
  return breakers.map((own, column) =>
    isProven && labels[column].length > 0 && isGood(record(own)) ? pooled : undefined,
  );
}
