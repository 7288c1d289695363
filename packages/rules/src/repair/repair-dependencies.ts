import type { Factor, Proposal } from '@emend/table';
import { byRow } from '@emend/table';
import { listed } from '@emend/text/words';
import { ownColumns } from '../rule-columns';
import { type Columns, type RuleSource, resolve, written } from '../source';
import { type Ballot, holdBallot } from './ballot';
import { type CreditedRule, isOpen, type Proposals, type RepairScope } from './repair';

type Dependency = CreditedRule<'dependency'>;

const REPAIRER: Factor = { role: 'repairer', key: 'dependencies', name: 'Dependency repairer' };

/** One round settles a chain of rules. More are needed only where rules meet in a column or form a cycle. */
const MOST_ROUNDS = 10;

/** The right-hand columns, each after those that determine it, as far as cycles allow. */
function repairOrder(dependencies: readonly Dependency[]): number[] {
  const seen = new Set<number>();
  const visit = (column: number): number[] => {
    const into = dependencies.filter(({ rule }) => rule.right === column);
    if (into.length === 0 || seen.has(column)) return [];
    seen.add(column);
    return [...into.flatMap(({ rule }) => ownColumns(rule)).flatMap(visit), column];
  };
  return dependencies.flatMap(({ rule }) => visit(rule.right));
}

const areOpposed = ({ rule: one }: Dependency, { rule: other }: Dependency): boolean =>
  one.left.includes(other.right) && other.left.includes(one.right);

class DependencyRepair {
  readonly made = new Map<number, Map<number, Proposal>>();
  private readonly ballots = new Map<Dependency, Ballot>();

  constructor(
    private readonly dependencies: readonly Dependency[],
    private source: Columns,
    private readonly scope: RepairScope,
  ) {}

  /** Repairs what it can of one column, and says how many cells that was. */
  repair(column: number): number {
    const into = this.dependencies.filter(({ rule }) => rule.right === column);
    const ballots = into.map((dependency) => this.ballot(dependency));
    const made = this.made.get(column) ?? new Map<number, Proposal>();
    const writes = [];
    for (let row = 0; row < this.source.rowCount; row++) {
      const code = ballots.find((ballot) => ballot.wish(row) >= 0)?.wish(row);
      if (code === undefined || !this.isFree(row, column)) continue;
      const backers = into.filter((_, index) => ballots[index].wish(row) === code);
      if (ballots.some((ballot) => ballot.objects(row, code)) || this.hasOtherWay(row, backers)) continue;
      const proposal = this.propose(row, backers);
      made.set(row, proposal);
      writes.push({ row, value: proposal.after });
    }
    if (writes.length === 0) return 0;
    this.made.set(column, made);
    this.source = written(this.source, column, writes);
    for (const held of this.dependencies)
      if (ownColumns(held.rule).includes(column)) this.ballots.delete(held);
    return writes.length;
  }

  private ballot(dependency: Dependency): Ballot {
    const ballot = this.ballots.get(dependency) ?? holdBallot(dependency.rule, this.source, this.scope);
    this.ballots.set(dependency, ballot);
    return ballot;
  }

  /** A cell changes at most once, so rules in a cycle cannot undo each other. */
  private isFree(row: number, column: number): boolean {
    return !this.made.get(column)?.has(row) && isOpen(this.scope, row, column);
  }

  /** Under A → B and B → A, a row that either change would mend is a tie. */
  private hasOtherWay(row: number, backers: readonly Dependency[]): boolean {
    return this.dependencies.some(
      (other) =>
        backers.every((backer) => areOpposed(backer, other)) &&
        this.ballot(other).wish(row) >= 0 &&
        this.isFree(row, other.rule.right),
    );
  }

  private propose(row: number, backers: readonly Dependency[]): Proposal {
    const [{ rule, argument }] = backers
      .map((backer) => ({ rule: backer.rule, argument: this.ballot(backer).argue(row) }))
      .sort((a, b) => b.argument.confidence - a.argument.confidence);
    // A repair that reads an earlier one in its row is no surer than that one, and owes its rules too.
    const earlier = ownColumns(rule).flatMap((column) => this.made.get(column)?.get(row) ?? []);
    return {
      row,
      ...argument,
      confidence: Math.min(...[argument, ...earlier].map(({ confidence }) => confidence)),
      pattern: `Follow the rows with the same ${listed(rule.left.map((id) => this.source.column(id).title))}`,
      groupColumns: rule.left,
      factors: [...new Set([REPAIRER, ...[...backers, ...earlier].flatMap(({ factors }) => factors)])],
    };
  }
}

/**
 * Gives each group its heaviest right-hand value, which changes the fewest cells. Groups of different rules
 * are not merged into equivalence classes, where one wrong left-hand cell would overwrite a whole group:
 * a row that two rules pull apart is left alone. Throws a RuleError if a rule cannot run.
 */
export function repairDependencies(
  dependencies: readonly Dependency[],
  source: RuleSource,
  scope: RepairScope = {},
): Proposals {
  const columns = resolve(
    dependencies.map(({ rule }) => rule),
    source,
  );
  const repair = new DependencyRepair(dependencies, columns, scope);
  const order = repairOrder(dependencies);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (order.reduce((changed, column) => changed + repair.repair(column), 0) === 0) break;
  }
  return new Map([...repair.made].map(([column, made]) => [column, [...made.values()].sort(byRow)]));
}
