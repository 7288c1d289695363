import { clip } from '../../scales';
import { balances, type Equation, solve } from '../context/equations';
import type { Lexicon, Lexicons } from '../values/lexicon';
import type { ExplainedCell } from './explained-cell';
import { COMPUTED } from './features';

const MAX_GAIN = 6;

/** Explains a column's cells by an equation that it takes part in. */
export class Arithmetic {
  private readonly terms: readonly Lexicon[];
  private readonly place: number;

  constructor(
    readonly equation: Equation,
    lexicons: Lexicons,
    column: number,
  ) {
    this.terms = equation.columns.map((term) => lexicons[term]);
    this.place = equation.columns.indexOf(column);
  }

  private textsIn(row: number): string[] {
    return this.terms.map(({ texts, codes }) => texts.at(codes[row]));
  }

  holdsIn(row: number): boolean {
    return balances(this.equation.operator, this.textsIn(row));
  }

  /** Any of the three terms could be the wrong one. It is likelier to be the one that its column expects less. */
  explain(row: number, cell: ExplainedCell): void {
    if (this.holdsIn(row)) return;
    const texts = this.textsIn(row);
    const solutions = this.terms.map((lexicon, place) => {
      const text = solve(this.equation, texts, place);
      const [value, candidate] = [lexicon.inRow(row), text === undefined ? undefined : lexicon.of(text)];
      return {
        candidate,
        gain: candidate ? clip(candidate.logP - value.logPWithoutSelf, MAX_GAIN) : -MAX_GAIN,
      };
    });
    const { candidate, gain } = solutions[this.place];
    if (!candidate) return;
    const rivals = solutions.filter((_, place) => place !== this.place);
    const at = cell.add(COMPUTED, candidate);
    cell.features[at + COMPUTED.places.bias] = 1;
    cell.features[at + COMPUTED.places.isResult] = this.place === 2 ? 1 : 0;
    cell.features[at + COMPUTED.places.lead] = gain - Math.max(...rivals.map((rival) => rival.gain));
  }
}
