import { foldLetters, isNull } from '@emend/text';
import { MESSY_SHARE, SLIGHT_DOUBT } from '../evidence/doubt';
import { commonestOf, filledOf } from '../evidence/glance';
import { LABEL_ROWS, shareOf, type Tally, tallyIn } from '../evidence/tally';
import { memo } from '../memo';
import type { Notation, ValueType } from '../value-type';
import { type Casing, cased, casingOf } from '../writing/casing';
import { caseRestorer } from '../writing/proper-names';

/** Each legal form's spellings, the usual one first. Case, dots and spaces may vary too. */
const LEGAL_FORMS = `Ltd/Limited; Inc./Incorporated; Corp./Corporation; Co./Company; LLC; LLP; PLC; Pty Ltd/Pty Limited;
  Pvt Ltd/Private Limited/Pvt Limited/Private Ltd; Pte Ltd; Co., Ltd./Company Limited; GmbH/GesmbH; GmbH & Co. KG; AG/Aktiengesellschaft;
  KG; OHG; UG; SE; e.V.; SA; SARL; SAS; EURL; S.L.; S.A. de C.V.; Ltda./Limitada; Lda.; S.p.A.; S.r.l.; B.V.; N.V.; V.O.F.;
  AB/Aktiebolag; AS; ASA; ApS; Oy; Oyj; Sp. z o.o.; s.r.o.; K.K.`;
const MAX_FORM_WORDS = 4;

const keyOf = (text: string) => foldLetters(text).replace(/[ .,/]/g, '');
const FORMS = new Map(
  LEGAL_FORMS.split(/;\s*/).flatMap((form) =>
    form.split('/').map((text, _, [usual]) => [keyOf(text), usual]),
  ),
);

/** A firm's name, and its legal form as written, from the end of the name. */
const partsOf = memo((text: string): { name: string; ending: string; form?: string } => {
  const words = text.split(' ');
  let [start, key] = [words.length, ''];
  let form: string | undefined;
  for (let at = words.length - 1; at > 0 && at >= words.length - MAX_FORM_WORDS; at--) {
    key = keyOf(words[at]) + key;
    if (FORMS.has(key)) [start, form] = [at, FORMS.get(key)];
  }
  const name = form ? words.slice(0, start).join(' ').replace(/,$/, '') : text;
  return { name, ending: text.slice(name.length), form };
});

/** The commonest, if it is this many times as common as the next. */
function clearTop(tally: Tally<string> | undefined, times: number): string | undefined {
  const top = tally?.top();
  if (!tally || top === undefined) return undefined;
  const next = tally.top((other) => other !== top);
  return tally.of(top) >= times * (next === undefined ? 1 : tally.of(next)) ? top : undefined;
}

export const firm: ValueType = {
  suits(sample) {
    const values = commonestOf(sample);
    // "Leeds, AB" and "Denver CO" are places.
    const hasForm = (text: string) => partsOf(text).form && !/, [A-Z]{2}$| CO$/.test(text);
    return shareOf(values, /[a-z.] [a-z]/i) >= 0.4 && shareOf(values, hasForm) >= 0.4;
  },
  async open(sample) {
    const values = filledOf(sample);

    return (corrections): Notation<string, Casing> => {
      const truths = corrections.map(({ truth }) => ({ text: truth, count: LABEL_ROWS }));
      const { restore, isRestored } = caseRestorer(values, corrections, 4);
      const formsByName = new Map<string, Tally<string>>();
      const endingsByFirm = new Map<string, Tally<string>>();
      const endingsByForm = new Map<string, Tally<string>>();
      for (const { text, count } of [...values, ...truths]) {
        const { name, ending, form = '' } = partsOf(text);
        tallyIn(formsByName, keyOf(name)).add(form, count);
        if (isRestored && casingOf(text) !== 'capital') continue;
        tallyIn(endingsByFirm, keyOf(name) + form).add(ending, count);
        tallyIn(endingsByForm, form).add(ending, count);
      }
      const isOutvoted = (text: string) => {
        const { name, ending, form = '' } = partsOf(text);
        return (endingsByFirm.get(keyOf(name) + form)?.top() ?? ending) !== ending;
      };
      // In a register, each firm has its own way to write its legal form.
      const hasHouseEndings =
        shareOf(values, isOutvoted) >= MESSY_SHARE ||
        corrections.some(({ value, truth }) => {
          const [before, after] = [partsOf(value), partsOf(truth)];
          return before.form === after.form && before.ending !== after.ending;
        });
      const confirmed = new Set(truths.map(({ text }) => text));

      return {
        read: memo((written: string) => {
          if (isNull(written) || !/[A-Za-z\xc0-\uffff]/.test(written)) return undefined;
          if (confirmed.has(written)) return { meaning: written };
          const own = partsOf(written);
          const key = keyOf(own.name);
          const forms = formsByName.get(key);
          const hasOneForm = forms && forms.size - +forms.has('') === 1;
          const form = own.form ?? (hasOneForm ? clearTop(forms, 3) : undefined);
          const restored = restore(written);
          const { name, ending } = partsOf(restored.text);
          const house = form
            ? (clearTop(endingsByFirm.get(key + form), 2) ??
              (hasHouseEndings || !own.form ? clearTop(endingsByForm.get(form), 1.5) : undefined))
            : undefined;
          const isRecased = restored.text !== written && form && !endingsByForm.get(form)?.has(ending);
          const usual = isRecased && keyOf(form) === keyOf(ending) ? ` ${form}` : ending;
          const doubt = Math.max(isRestored ? restored.doubt : 0, form && !own.form ? SLIGHT_DOUBT : 0);
          return { meaning: name + (house ?? usual), doubt };
        }),
        stylesOf: (text) => [casingOf(text)],
        print: (text, casing) => (casing === 'capital' ? text : cased(text, casing)),
      };
    };
  },
};
