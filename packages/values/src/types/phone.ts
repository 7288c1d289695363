import { groupBy } from '@emend/table';
import type { Correction, Notation, ValueType } from '../value-type';
import { filledOf, glanceAt, hintOf, LABEL_ROWS, remembered, shareOf, Tally } from '../words/evidence';
import { dial, type Phone, type PlanFinder, phoneReader } from '../words/phone-numbers';

const HINT =
  /phone|\btel\b|t[eé]l[eé]?f|tél|tlf|mobi[el]|m[oó]vil|\bcell\b|celular|handy|portable|fax|fone|natel|puhelin|電話|телефон/;
const MAY_BE_PHONE = /^\(?\+?(?:[ ()./-]*\d){7}/;
/** What no id, amount or date looks like. */
const ONLY_PHONE =
  /^(?:\(?\+[1-9](?:[ ()-]*\d){8,14}|\+\d+(?:\.\d+){3,}|\(\d{2,5}\) ?\d{3,5}[ -]?\d{3,5}|\d{3}([.-])\d{3}\1\d{4}|0[1-9](?:[ .]\d\d){4}|(?=(?:\D?\d){10,11}$)0[1-9]\d{0,3}(?:[ /-]\d{2,8}){1,3})$/;

/** How a number is written. */
interface Layout {
  /** What comes before the digits, with C for the calling code and T for the trunk prefix: "+C (T)". */
  readonly head: string;
  /** The sizes of the groups, and what is between them. */
  readonly groups: readonly number[];
  readonly gaps: readonly string[];
  /** The calling code and the usual groups of the number that was written so. */
  readonly kind: string;
}

function write(
  { head, groups, gaps }: Omit<Layout, 'kind'>,
  { code, digits, extension }: Phone,
  trunk: string,
) {
  let text = (trunk ? head : head.replace(/\(T\) ?/, '')).replace('C', code).replace('T', trunk);
  let at = 0;
  for (let group = 0; group < groups.length - 1 && at + groups[group] < digits.length; group++) {
    text += digits.slice(at, at + groups[group]) + gaps[Math.min(group, gaps.length - 1)];
    at += groups[group];
  }
  return text + digits.slice(at) + extension;
}

const lengthOf = ({ groups }: Layout) => groups.reduce((sum, size) => sum + size, 0);
/** The same for layouts that differ only in their groups. */
const marksOf = ({ head, gaps }: Layout) => [head, ...new Set(gaps)].join('|');

function notation(
  values: ReturnType<typeof filledOf>,
  corrections: readonly Correction[],
  dialled: (text: string) => ReturnType<typeof dial>,
  planFor: PlanFinder,
): Notation<Phone, Layout> {
  const { home, trunk, ...reader } = phoneReader(values, corrections, dialled, planFor);
  const read = remembered(reader.read);
  const trunkOf = (code: string) => (code === home ? trunk : (planFor(code)?.trunk ?? ''));
  const usualGroups = ({ code, digits }: Phone) => planFor(code)?.groupsOf(digits);
  const kindOf = (phone: Phone) =>
    `${phone.code} ${usualGroups(phone) ?? [phone.digits.length, phone.digits.slice(0, 2)]}`;

  function layoutOf(text: string): Layout | undefined {
    const phone = read(text)?.meaning;
    const parts = dialled(text);
    if (!phone || !parts) return undefined;
    const { number, abroad } = parts;
    let start = number.length;
    for (let left = phone.digits.length; left > 0 && start > 0; ) if (/\d/.test(number[--start])) left--;
    const exit = abroad?.exit ?? '';
    const [, before, after] = new RegExp(`^(\\D*${exit}\\D*)(.*)`).exec(number.slice(0, start)) ?? [];
    if (after === undefined) return undefined;
    const hasCode = abroad || (phone.code && phone.code !== trunk && after.startsWith(phone.code));
    const head = before + (hasCode ? after.replace(phone.code, 'C') : after).replace(/\d+/, 'T');
    const body = number.slice(start);
    const groups = body.split(/\D+/).map(({ length }) => length);
    const layout = { head, groups, gaps: body.match(/\D+/g) ?? [], kind: kindOf(phone) };
    return write(layout, phone, trunkOf(phone.code)) === text ? layout : undefined;
  }

  // Each layout that the column has, the commonest first.
  const layouts = new Map<string, Layout>();
  const rows = new Tally<string>();
  for (const { text, count } of [
    ...values,
    ...corrections.map(({ truth }) => ({ text: truth, count: LABEL_ROWS })),
  ]) {
    const layout = layoutOf(text);
    if (!layout) continue;
    const key = `${layout.head}|${layout.groups}|${layout.gaps}|${layout.kind}`;
    layouts.set(key, layout);
    rows.add(key, count);
  }
  const seen = [...layouts].sort(([a], [b]) => rows.of(b) - rows.of(a)).map(([, layout]) => layout);
  const families = groupBy(seen, marksOf);

  /** How a style writes a number: as the column writes others of its kind, or else as their country does. */
  function layoutFor(style: Layout, phone: Phone, kind: string): Layout | undefined {
    if (kind === style.kind || style.gaps.length === 0) return style;
    const family = families.get(marksOf(style)) ?? [];
    const isForeign = phone.code !== home;
    const alike = (isForeign ? seen : family).find(
      (other) => other.kind === kind && other.head === style.head && other.gaps.length > 0,
    );
    if (alike) return alike;
    const isUsual = [style, ...family.slice(0, 3)].every((other) => other.kind.endsWith(` ${other.groups}`));
    if (isUsual) return { ...style, groups: usualGroups(phone) ?? style.groups };
    return isForeign ? undefined : (family.find((other) => lengthOf(other) === phone.digits.length) ?? style);
  }

  const chosen = new WeakMap<Layout, Map<string, Layout | undefined>>();
  const kinds = new WeakMap<Phone, string>();
  for (const { text } of values) {
    const phone = read(text)?.meaning;
    if (phone) kinds.set(phone, kindOf(phone));
  }

  return {
    read,
    stylesOf(text) {
      const layout = layoutOf(text);
      return layout ? [layout] : [];
    },
    print(phone, style) {
      if (style.head.includes('C') ? phone.code === '' : phone.code !== home) return undefined;
      const kind = kinds.get(phone) ?? kindOf(phone);
      const byKind = chosen.get(style) ?? new Map<string, Layout | undefined>();
      if (!byKind.has(kind)) chosen.set(style, byKind.set(kind, layoutFor(style, phone, kind)));
      const layout = byKind.get(kind);
      return layout && write(layout, phone, trunkOf(phone.code));
    },
  };
}

export const phone: ValueType = {
  suits(sample) {
    const values = glanceAt(sample);
    if (shareOf(values, MAY_BE_PHONE) < 0.7) return false;
    return HINT.test(hintOf(sample)) || shareOf(values, ONLY_PHONE) >= 0.3;
  },
  async open(sample) {
    const { planFor } = await import('../words/numbering-plans');
    const values = filledOf(sample);
    const dialled = remembered((text) => dial(text, planFor));
    return (corrections) => notation(values, corrections, dialled, planFor);
  },
};
