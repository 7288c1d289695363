import type { Table } from '@emend/table';
import { gaussianOutliers } from './gaussian-outliers';
import { histogramOutliers } from './histogram-outliers';
import { knowledgeBase } from './knowledge-base';
import { patterns } from './patterns';
import { ruleViolations } from './rule-violations';
import type { Marks, StrategyInput } from './strategy';

const families = { histogramOutliers, gaussianOutliers, patterns, ruleViolations, knowledgeBase };

type Family = keyof typeof families;

export const FAMILIES = Object.keys(families) as Family[];

/** A family's configurations share one pass over a column, so together they are one task. */
export const runStrategies = (table: Table, input: StrategyInput & { family: Family }): Marks[] =>
  families[input.family](table, input);
