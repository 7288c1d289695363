// Reads one column's phone numbers, once it has settled which country the national ones are in.

import { REAL_DOUBT } from '../evidence/doubt';
import { rowsIn, shareOf, Tally, tallyOf, type Values } from '../evidence/tally';
import type { Correction, Reading } from '../value-type';
import type { NumberingPlan } from './numbering-plans';
import { unwrapped } from './padding';

export interface Phone {
  /** The calling code. Empty for a national number in a column that never names its country. */
  readonly code: string;
  /** Without the trunk prefix. */
  readonly digits: string;
  /** As it was written, from the end of the number. */
  readonly extension: string;
}

export type PlanFinder = (code: string) => NumberingPlan | undefined;

const PHONE =
  /^(?:tel[.:]* ?)?(\(?\+?[\d ()./·‐-―−ー-]{6,}?)(,? ?\(?(?:x|ext\.?|extn\.?|extension|#|poste|ramal|dw) ?\d{1,6}\)?)?$/i;
const NORTH_AMERICAN = /^1?[2-9]\d{9}$/;
const GROUPED_AS_NORTH_AMERICAN = /^\(?\d{3}\D+\d{3}\D\d{4}$/;
/** With fewer digits, "011" starts a number in Leeds, Turin or Delhi. */
const MIN_DIGITS_AFTER_011 = 13;

/** A text taken apart. `abroad` is what it says if it has a calling code. */
export function dial(text: string, planFor: PlanFinder) {
  const match = PHONE.exec(unwrapped(text));
  if (!match) return undefined;
  const { 1: number, 2: extension = '' } = match;
  const dialled = number.replace(/\D/g, '');
  const hasPlus = number.includes('+');
  const exits = hasPlus
    ? ['', '00']
    : dialled.length >= MIN_DIGITS_AFTER_011
      ? ['00', '011', '0011', '010']
      : ['00'];
  for (const exit of exits) {
    for (let end = exit.length + 1; dialled.startsWith(exit) && end <= exit.length + 3; end++) {
      const code = dialled.slice(exit.length, end);
      const plan = planFor(code);
      if (!plan) continue;
      const rest = dialled.slice(end);
      const digits =
        plan.trunk.startsWith('0') && rest.startsWith(plan.trunk) ? rest.slice(plan.trunk.length) : rest;
      if (plan.lengths.includes(digits.length))
        return { number, extension, dialled, abroad: { exit, code, digits } };
    }
  }
  return hasPlus ? undefined : { number, extension, dialled, abroad: undefined };
}

export type Dial = (text: string) => ReturnType<typeof dial>;

const withoutTrunk = (dialled: string, trunk: string) =>
  dialled.startsWith(trunk) ? dialled.slice(trunk.length) : dialled;

/** Numbers of one country and kind agree in this. */
const kindOf = (digits: string) => `${digits.length} ${digits.slice(0, 2)}`;

/** The calling code that a label gives to a national number, or takes from one. */
export function homeShown(corrections: readonly Correction[], dial: Dial): string | undefined {
  for (const { value, truth } of corrections) {
    const [a, b] = [dial(value), dial(truth)];
    const [abroad, national] = a?.abroad ? [a.abroad, b] : [b?.abroad, a];
    if (abroad && !national?.abroad && national?.dialled.endsWith(abroad.digits)) return abroad.code;
  }
  return undefined;
}

/** The calling code of the national numbers, or nothing if the international ones may all be foreign. */
export function homeOf(values: Values, dial: Dial, planFor: PlanFinder): string {
  const codes = tallyOf(values, ({ text }) => dial(text)?.abroad?.code ?? '');
  const nationals = values.filter(({ text }) => dial(text) && !dial(text)?.abroad);
  const isAmerican =
    shareOf(nationals, (text) => NORTH_AMERICAN.test(dial(text)?.dialled ?? '')) >= 0.7 &&
    shareOf(nationals, GROUPED_AS_NORTH_AMERICAN) >= 0.3;
  const code = codes.top(Boolean);
  const plan = code && planFor(code);
  if (!plan) return isAmerican ? '1' : '';
  const share = codes.of(code) / rowsIn(values);
  if (isAmerican && share < 0.05) return '1';
  const own = nationals.map(({ text, count }) => ({
    text: kindOf(withoutTrunk(dial(text)?.dialled ?? '', plan.trunk)),
    count,
  }));
  const kinds = new Set(own.map(({ text }) => text));
  const coded = values.filter(({ text }) => dial(text)?.abroad?.code === code);
  const alike = shareOf(coded, (text) => kinds.has(kindOf(dial(text)?.abroad?.digits ?? '')));
  const isOnlyCode = codes.of(code) >= 0.8 * (codes.total - codes.of(''));
  const fit = shareOf(own, (kind) => plan.lengths.includes(Number.parseInt(kind, 10)));
  return nationals.length === 0 || (fit >= 0.6 && (alike >= 0.5 || (share >= 0.3 && isOnlyCode))) ? code : '';
}

/** How a column's numbers are read. `hasZero` says whether its national ones are known to start with 0. */
export function phoneReader(values: Values, home: string, hasZero: boolean, dial: Dial, planFor: PlanFinder) {
  const plan = planFor(home);
  const trunk = plan?.trunk ?? (hasZero ? '0' : '');

  // The numbers that can be read in only one way show what the others should look like.
  const kinds = new Set<string>();
  const lengths = new Tally<number>();
  for (const { text, count } of values) {
    const { abroad, dialled = '', number = '' } = dial(text) ?? {};
    const isClear = abroad
      ? abroad.code === home
      : trunk === '0' && hasZero
        ? dialled[0] === '0'
        : dialled !== '';
    const digits = abroad?.digits ?? withoutTrunk(dialled, trunk);
    const mayLackPlus = !abroad && home !== '' && number.startsWith(home);
    if (!isClear || mayLackPlus || (plan && !plan.lengths.includes(digits.length))) continue;
    kinds.add(kindOf(digits));
    lengths.add(digits.length, count);
  }
  const isPossible = (digits: string) =>
    plan ? plan.lengths.includes(digits.length) : digits.length >= 6 && digits.length <= 13;
  const likeness = (digits: string) => +kinds.has(kindOf(digits)) + +lengths.has(digits.length);
  const codes = new Set(values.map(({ text }) => dial(text)?.abroad?.code).filter(Boolean));
  const isHomeUnsure =
    codes.size > 1 && shareOf(values, (text) => (dial(text)?.abroad?.code ?? home) !== home) > 0.3;

  function read(text: string): Reading<Phone> | undefined {
    const parts = dial(text);
    if (!parts) return undefined;
    const { abroad, dialled, extension } = parts;
    if (abroad) return { meaning: { code: abroad.code, digits: abroad.digits, extension } };
    const hasTrunk = trunk !== '' && dialled.startsWith(trunk);
    const readings = [withoutTrunk(dialled, trunk)];
    if (hasTrunk && trunk[0] !== '0') readings.push(dialled);
    if (home && dialled.startsWith(home)) readings.push(dialled.slice(home.length));

    const possible = readings.filter(isPossible);
    const digits = (possible.length > 1 ? possible.sort((a, b) => likeness(b) - likeness(a)) : possible)[0];
    if (digits === undefined) return undefined;
    // In an unknown country, as in Italy, some kinds of number may rightly have no zero.
    const isGuess = isHomeUnsure || (!hasTrunk && likeness(digits) < (plan || trunk === '' ? 1 : 2));
    return { meaning: { code: home, digits, extension }, doubt: isGuess ? REAL_DOUBT : 0 };
  }

  return { trunk, read };
}
