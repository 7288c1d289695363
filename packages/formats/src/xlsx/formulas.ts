import { type Area, areaOf, type Place } from './places';
import { copied } from './references';
import type { Row } from './sheet-xml';
import { childOf, decoded, type Element } from './xml';

/** The formulas of a sheet that serve several cells, gathered as its rows are read. */
export class SpreadFormulas {
  /** By their `si`. Only one cell has the text, and the others have it as if copied from there. */
  private readonly shared = new Map<string, Place & { text: string; area: Area }>();
  /** Array formulas and data tables: the first cell has the formula, and the others have only values. */
  readonly arrays: Area[] = [];

  add({ index: row, cells }: Row): void {
    for (const { column, element } of cells) {
      const formula = childOf(element, 'f');
      if (!formula?.attributes.ref) continue;
      const { t, si, ref } = formula.attributes;
      const area = areaOf(ref);
      if (t === 'shared') this.shared.set(si, { row, column, text: decoded(formula.markup), area });
      else if (area.top < area.bottom || area.left < area.right) this.arrays.push(area);
    }
  }

  sharedSources() {
    return [...this.shared.values()];
  }

  sourceOf({ attributes }: Element) {
    return attributes.t === 'shared' ? this.shared.get(attributes.si) : undefined;
  }

  /** The text of a cell's formula. */
  textAt(formula: Element, place: Place): string {
    const source = this.sourceOf(formula);
    return source && formula.markup === '' ? copied(source.text, source, place) : decoded(formula.markup);
  }
}
