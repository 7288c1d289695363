// A part is parsed a byte to a character, so that an element's place is its place in the bytes, and all
// around an edit stays as it was. Markup is in that form too: `textOf` and `escaped` lead out of it and in.
import { setImmediate } from 'node:timers/promises';
import { Parser } from 'htmlparser2';

export interface Element {
  /** Without its prefix. */
  readonly name: string;
  readonly tag: string;
  readonly attributes: Record<string, string>;
  readonly children: Element[];
  markup: string;
  readonly start: number;
  readonly contentStart: number;
  contentEnd: number;
  end: number;
}

/** Takes the children of some elements as they end, so that they are never all held. */
interface Stream {
  readonly parents: readonly string[];
  /** Returns whether that was enough, in which case the other children are skipped. */
  readonly take: (child: Element) => unknown;
}

const CHUNK_BYTES = 2 ** 18;
const MAX_DEPTH = 100;
const MAX_ELEMENTS_HELD = 3_000_000;
const [SLASH, CLOSE] = Buffer.from('/>');

class TreeBuilder {
  readonly open = [elementAt('', {}, 0, 0)];
  hasEnough = false;
  private held = 0;
  private heldOutsideStream = 0;

  constructor(
    private readonly xml: Buffer,
    private readonly stream?: Stream,
  ) {}

  parserFrom(offset: number): Parser {
    const { open, xml, stream } = this;
    let isLiteral = false;
    const onopentag = (tag: string, attributes: Record<string, string>) => {
      if (this.hasEnough) return;
      if (open.length > MAX_DEPTH || ++this.held > MAX_ELEMENTS_HELD) throw new RangeError('Too much XML');
      const element = elementAt(tag, attributes, offset + parser.startIndex, offset + parser.endIndex + 1);
      if (stream?.parents.includes(element.name)) this.heldOutsideStream = this.held;
      open.push(element);
    };
    const onclosetag = (_: string, isImplied: boolean) => {
      if (this.hasEnough) return;
      const element = open.pop() as Element;
      const parent = open[open.length - 1];
      if (!isImplied) {
        element.end = xml.indexOf(CLOSE, offset + parser.endIndex) + 1;
        element.contentEnd = offset + parser.startIndex;
      } else if (xml[element.end - 2] !== SLASH) throw new SyntaxError(`${element.tag} is never closed`);
      if (!stream?.parents.includes(parent.name)) return void parent.children.push(element);
      this.held = this.heldOutsideStream;
      this.hasEnough = stream.take(element) === true;
    };
    const ontext = (text: string) => {
      if (!this.hasEnough) open[open.length - 1].markup += isLiteral ? text.replaceAll('&', '&amp;') : text;
    };
    const literal = (is: boolean) => () => {
      isLiteral = is;
    };
    const parser = new Parser(
      { onopentag, onclosetag, ontext, oncdatastart: literal(true), oncdataend: literal(false) },
      // It would read &#128; to &#159; as HTML does, as the letters of Windows-1252.
      { xmlMode: true, decodeEntities: false },
    );
    return parser;
  }

  async parseFrom(offset: number): Promise<void> {
    const parser = this.parserFrom(offset);
    for (let start = offset; start < this.xml.length && !this.hasEnough; start += CHUNK_BYTES) {
      if (start > offset) await setImmediate();
      parser.write(this.xml.toString('latin1', start, start + CHUNK_BYTES));
    }
    parser.end();
  }
}

const elementAt = (tag: string, attributes: Element['attributes'], start: number, end: number): Element => ({
  name: tag.slice(tag.indexOf(':') + 1),
  tag,
  attributes,
  children: [],
  markup: '',
  start,
  contentStart: end,
  contentEnd: end,
  end,
});

/** The root element. Throws if there is none, or if an element is left open. */
export async function parseXml(xml: Buffer, stream?: Stream): Promise<Element> {
  const builder = new TreeBuilder(xml, stream);
  await builder.parseFrom(0);
  if (builder.hasEnough) {
    const { tag } = builder.open.pop() as Element;
    builder.hasEnough = false;
    await builder.parseFrom(xml.lastIndexOf(`</${tag}`));
  }
  const root = builder.open[1] ?? builder.open[0].children[0];
  if (!root) throw new SyntaxError('There is no XML');
  return root;
}

/** An element whose place is known from an earlier parse. */
export function parseAgain(xml: Buffer, start: number, end: number): Element {
  const builder = new TreeBuilder(xml);
  builder.parserFrom(start).end(xml.toString('latin1', start, end));
  return builder.open[0].children[0];
}

export const childOf = (element: Element | undefined, name: string): Element | undefined =>
  element?.children.find((child) => child.name === name);

/** The children of a child, such as each font in a style sheet's fonts. */
export const listIn = (element: Element | undefined, name: string): Element[] =>
  childOf(element, name)?.children ?? [];

export const isTrue = (value: string | undefined): boolean =>
  value === '1' || value?.toLowerCase() === 'true';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const ENTITY = /&(?:(amp|lt|gt|quot|apos)|#([xX][\da-fA-F]+|\d+));/g;

/** The characters that markup stands for. */
export function decoded(markup = ''): string {
  // Short text is never a slice, which would keep the whole of its chunk in memory.
  if (!/[&\r\x80-\xFF]/.test(markup))
    return markup.length < 13 ? markup : Buffer.from(markup, 'latin1').toString('latin1');
  return Buffer.from(markup, 'latin1')
    .toString()
    .replace(/\r\n?/g, '\n')
    .replace(ENTITY, (entity, name, digits) => {
      if (name) return ENTITIES[name];
      const code = Number(`0${digits}`);
      return code <= 0x10ffff ? String.fromCodePoint(code) : entity;
    });
}

export const textOf = (element: Element | undefined): string => textIn(element?.markup);

/** A workbook spells as `_x000D_` what XML cannot hold. */
export function textIn(markup?: string): string {
  const text = decoded(markup);
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, digits) => String.fromCharCode(Number.parseInt(digits, 16)));
}

/** What XML forbids or would change, and what a reader would take for the start of `_x000D_`. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what must be escaped
const UNFIT_FOR_XML = /[\0-\x08\x0B-\x1F\uFFFE\uFFFF]|_(?=x[\da-fA-F]{4})/g;

export function encoded(text: string): string {
  if (!/[&<>"\x80-\uFFFF]/.test(text)) return text;
  return Buffer.from(text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)).toString('latin1');
}

export const escaped = (text: string): string =>
  encoded(
    text.replace(
      UNFIT_FOR_XML,
      (unfit) => `_x${unfit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    ),
  );
