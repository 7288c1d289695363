import { commonestOf, filledOf, hintOf } from '../evidence/glance';
import { shareOf, tallyOf, type Values } from '../evidence/tally';
import {
  type Dial,
  dial,
  homeOf,
  homeShown,
  type Phone,
  type PlanFinder,
  phoneReader,
} from '../identifiers/phone-numbers';
import { memo, memoLast, memoWeakly } from '../memo';
import type { Notation, ValueType } from '../value-type';

const HINT =
  /phone|\btel\b|t[eé]l[eé]?f|tél|tlf|mobi[el]|m[oó]vil|\bcell\b|celular|handy|portable|fax|[ck]onta[ck]t(?! id)|fone|natel|puhelin|電話|телефон/;
const MAY_BE_PHONE = /^\(?\+?(?:[ ()./-]*\d){7}/;
/** What no id, amount or date looks like. */
const ONLY_PHONE =
  /^(?:\(?\+[1-9](?:[ ()-]*\d){8,14}|\+\d+(?:\.\d+){3,}|\(\d{2,5}\) ?\d{3,5}[ -]?\d{3,5}|\d{3}([.-])\d{3}\1\d{4}|0[1-9](?:[ .]\d\d){4}|(?=(?:\D?\d){10,11}$)0[1-9]\d{0,3}(?:[ /-]\d{2,8}){1,3})$/;

const ZERO_FIRST = /^\(?0/;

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
  let text =
    head === 'T'
      ? trunk
      : (trunk ? head : head.replace(/\(T\) ?/, '')).replace('C', code).replace('T', trunk);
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

/** A column whose country is settled: how each number is written, and a notation for the layouts that labels show. */
function settled(values: Values, home: string, hasZero: boolean, dialled: Dial, planFor: PlanFinder) {
  const { trunk, ...reader } = phoneReader(values, home, hasZero, dialled, planFor);
  const read = memo(reader.read);
  const trunkOf = (code: string) => (code === home ? trunk : (planFor(code)?.trunk ?? ''));
  const usualGroups = ({ code, digits }: Phone) => planFor(code)?.groupsOf(digits);
  const kindOf = (phone: Phone) =>
    `${phone.code} ${usualGroups(phone)?.join() ?? `${phone.digits.length},${phone.digits.slice(0, 2)}`}`;
  const kinds = new Map<Phone | undefined, string>();
  for (const { text } of values) {
    const phone = read(text)?.meaning;
    if (phone) kinds.set(phone, kindOf(phone));
  }

  /** One object for equal layouts, since much is kept for each. */
  const known = memo((json: string): Layout => JSON.parse(json));
  const layoutOf = memo((text: string): Layout | undefined => {
    const phone = read(text)?.meaning;
    const parts = dialled(text);
    if (!phone || !parts) return undefined;
    const { number, abroad } = parts;
    let start = number.length;
    for (let left = phone.digits.length; left > 0 && start > 0; ) if (/\d/.test(number[--start])) left--;
    const lead = number.slice(0, start);
    const at = lead.search(/\d|$/) + (abroad?.exit.length ?? 0);
    const [before, after] = [lead.slice(0, at), lead.slice(at)];
    const hasCode = abroad || (phone.code && phone.code !== trunk && after.startsWith(phone.code));
    const head = before + (hasCode ? after.replace(phone.code, 'C') : after).replace(/\d+/, 'T');
    const body = number.slice(start);
    const groups = body.split(/\D+/).map(({ length }) => length);
    const layout = { head, groups, gaps: body.match(/\D+/g) ?? [], kind: kinds.get(phone) ?? kindOf(phone) };
    return write(layout, phone, trunkOf(phone.code)) === text ? known(JSON.stringify(layout)) : undefined;
  });

  /** The layouts that some values have, the commonest first. */
  function layoutsOf(texts: Values): Layout[] {
    const counted = tallyOf(texts, ({ text }) => JSON.stringify(layoutOf(text))).ranked;
    return counted.map(([layout]) => JSON.parse(layout));
  }
  const sampled = layoutsOf(values);

  const notationFor = memoLast((labelled: Layout[]): Notation<Phone, Layout> => {
    const seen = [...labelled, ...sampled];
    const layouts = memoWeakly((style: Layout) => ({
      family: seen.filter((other) => marksOf(other) === marksOf(style)),
      byKind: new Map<string, Layout | undefined>(),
    }));

    /** How a style writes a number: as the column writes others of its kind, or else as their country does. */
    function layoutFor(
      style: Layout,
      family: readonly Layout[],
      phone: Phone,
      kind: string,
    ): Layout | undefined {
      if (kind === style.kind || style.gaps.length === 0) return style;
      const isForeign = phone.code !== home;
      const alike = (isForeign ? seen : family).find(
        (other) => other.kind === kind && other.head === style.head && other.gaps.length > 0,
      );
      if (alike) return alike;
      const isUsual = [style, ...family.slice(0, 3)].every((other) =>
        other.kind.endsWith(` ${other.groups}`),
      );
      if (isUsual) return { ...style, groups: usualGroups(phone) ?? style.groups };
      return isForeign
        ? undefined
        : (family.find((other) => lengthOf(other) === phone.digits.length) ?? style);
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
        const { family, byKind } = layouts(style);
        if (!byKind.has(kind)) byKind.set(kind, layoutFor(style, family, phone, kind));
        const layout = byKind.get(kind);
        return layout && write(layout, phone, trunkOf(phone.code));
      },
    };
  });
  return (truths: Values) => notationFor(layoutsOf(truths));
}

export const phone: ValueType = {
  suits(sample) {
    const values = commonestOf(sample);
    if (shareOf(values, MAY_BE_PHONE) < 0.7) return false;
    return HINT.test(hintOf(sample)) || shareOf(values, ONLY_PHONE) >= 0.3;
  },
  async open(sample) {
    const { planFor } = await import('../identifiers/numbering-plans');
    const values = filledOf(sample);
    const dialled = memo((text: string) => dial(text, planFor));
    const home = homeOf(values, dialled, planFor);
    const nationals = values.filter(({ text }) => !dialled(text)?.abroad);
    const hasZero = shareOf(nationals, ZERO_FIRST) >= 0.3;
    const settle = memoLast((facts: [string, boolean]) => settled(values, ...facts, dialled, planFor));
    return (corrections) => {
      const truths = corrections.map(({ truth }) => ({ text: truth, count: 1 }));
      return settle([homeShown(corrections, dialled) ?? home, hasZero || shareOf(truths, ZERO_FIRST) > 0])(
        truths,
      );
    };
  },
};
