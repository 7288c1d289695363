import { childOf, type Element, encoded, listIn, parseXml } from './xml';
import { contentOf, type Edit, edited, inserting, markupOf, prefixOf, replacing } from './xml-edits';

export const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
/** Some readers look for styles nowhere else. */
export const USUAL_STYLES_PATH = 'xl/styles.xml';
const MARK = 'FFFFEB9C';
const FIRST_OWN_FORMAT = 164;
/** In the order that a style sheet must have them. */
const LISTS = ['numFmts', 'fonts', 'fills', 'borders', 'cellStyleXfs', 'cellXfs'];
const PLAIN_STYLES = `${DECLARATION}<styleSheet xmlns="${MAIN}">\
<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>\
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>\
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>\
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>\
<cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs>\
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;

/** A workbook's styles, to which variations are added. Those that it has keep their numbers. */
export class Styles {
  private readonly added: Record<string, string[]> = { numFmts: [], fills: [], cellXfs: [] };
  private readonly numbers = new Map<string, number>();

  private constructor(
    private readonly xml: Buffer,
    private readonly root: Element,
  ) {}

  static async of(xml: Buffer = Buffer.from(PLAIN_STYLES)): Promise<Styles> {
    const root = await parseXml(xml);
    return listIn(root, 'cellXfs').length > 0 ? new Styles(xml, root) : Styles.of();
  }

  get hasGrown(): boolean {
    return this.added.cellXfs.length > 0;
  }

  /** The style that is like `base`, but for any other number format, and a colour if it is to be marked. */
  like(base: number, pattern: string | undefined, isMarked: boolean): number {
    if (pattern === undefined && !isMarked) return base;
    return this.once(`style ${base} ${isMarked} ${pattern}`, () => {
      const styles = listIn(this.root, 'cellXfs');
      const style = styles[base] ?? styles[0];
      const attributes = {
        ...style.attributes,
        ...(pattern !== undefined && { numFmtId: this.formatOf(pattern), applyNumberFormat: 1 }),
        ...(isMarked && { fillId: this.markingFill(), applyFill: 1 }),
      };
      return this.add('cellXfs', markupOf(style.tag, attributes, contentOf(this.xml, style)));
    });
  }

  bytes(): Buffer {
    const edits = Object.entries(this.added).flatMap(([name, items]): Edit[] => {
      if (items.length === 0) return [];
      const list = childOf(this.root, name);
      const attributes = { ...list?.attributes, count: (list?.children.length ?? 0) + items.length };
      const markup = this.markup(name, attributes, (list ? contentOf(this.xml, list) : '') + items.join(''));
      const next = this.root.children.find((child) => LISTS.indexOf(child.name) > LISTS.indexOf(name));
      return [list ? replacing(list, markup) : inserting(next?.start ?? this.root.contentEnd, markup)];
    });
    return edited(this.xml, edits);
  }

  private formatOf(pattern: string): number {
    if (pattern === 'General') return 0;
    return this.once(`format ${pattern}`, () => {
      // Conditional formats have number formats of their own, which share these numbers.
      const taken = [...this.xml.toString('latin1').matchAll(/numFmtId=["'](\d+)/g)].map(([, id]) =>
        Number(id),
      );
      const numFmtId =
        taken.reduce((free, id) => Math.max(free, id + 1), FIRST_OWN_FORMAT) + this.added.numFmts.length;
      this.add('numFmts', this.markup('numFmt', { numFmtId, formatCode: encoded(pattern) }));
      return numFmtId;
    });
  }

  private markingFill(): number {
    return this.once('fill', () => {
      const solid = this.markup(
        'patternFill',
        { patternType: 'solid' },
        this.markup('fgColor', { rgb: MARK }),
      );
      // Excel keeps the first two fills for itself, whatever they say.
      for (let count = listIn(this.root, 'fills').length; count < 2; count++)
        this.add('fills', this.markup('fill', {}, this.markup('patternFill', { patternType: 'none' })));
      return this.add('fills', this.markup('fill', {}, solid));
    });
  }

  private markup(...[name, ...rest]: Parameters<typeof markupOf>): string {
    return markupOf(prefixOf(this.root) + name, ...rest);
  }

  private add(list: string, item: string): number {
    return listIn(this.root, list).length + this.added[list].push(item) - 1;
  }

  private once(key: string, make: () => number): number {
    const number = this.numbers.get(key) ?? make();
    this.numbers.set(key, number);
    return number;
  }
}
