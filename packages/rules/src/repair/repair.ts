import type { Factor, Proposal } from '@emend/table';
import type { Rule, RuleOf } from '../rule';

/** A rule, and what its repairs owe themselves to: its version, and a look-up's reference table. */
export interface CreditedRule<Kind extends Rule['kind']> {
  readonly rule: RuleOf<Kind>;
  readonly factors: readonly Factor[];
}

export interface RepairScope {
  /** By default, every cell. */
  mayChange?(row: number, column: number): boolean;
  /** People have vouched for it, so it is never changed. By default, no cell. */
  isConfirmed?(row: number, column: number): boolean;
}

/** By column, in row order. A column with no proposal is absent. */
export type Proposals = Map<number, Proposal[]>;

export const isOpen = (scope: RepairScope, row: number, column: number): boolean =>
  (scope.mayChange?.(row, column) ?? true) && !scope.isConfirmed?.(row, column);
