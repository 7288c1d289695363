import { admitting } from '../admitting';
import { commonestOf, hintOf } from '../evidence/glance';
import { shareOf } from '../evidence/tally';
import type { ValueType } from '../value-type';
import { foreignForms, namesIn } from '../vocabularies/display-names';
import { Form, spellingsIn, vocabulary } from '../vocabularies/vocabulary';

const HINT = /lang\b|langu|sprache|idioma|l[ií]ngua|taal|spr[åo][kg]|język|言語/;
const WELL_KNOWN = /^(en|eng|english|englisch|anglais|ingl[eéê]s|deutsch|français|español)$/i;
/** "fr-CH" and "zh_Hant_TW" say more than a language's name or code could, so they are never rewritten. */
const TAG = /^[a-z]{2}(?:[-_](?:Han[st]|Latn|Cyrl|Arab|[a-z]{2}|\d{3})){1,2}$/i;

/** ISO 639-1, then ISO 639-2: its code for terminology and, where that differs, its code for libraries. */
const CODES = `af afr; am amh; ar ara; az aze; be bel; bg bul; bn ben; bo bod/tib; bs bos; ca cat; cs ces/cze; cy cym/wel;
  da dan; de deu/ger; el ell/gre; en eng; eo epo; es spa; et est; eu eus/baq; fa fas/per; fi fin; fo fao; fr fra/fre; ga gle;
  gd gla; gl glg; gu guj; ha hau; he heb; hi hin; hr hrv; ht hat; hu hun; hy hye/arm; id ind; ig ibo; is isl/ice; it ita;
  ja jpn; jv jav; ka kat/geo; kk kaz; km khm; kn kan; ko kor; ku kur; ky kir; la lat; lb ltz; lo lao; lt lit; lv lav; mg mlg;
  mi mri/mao; mk mkd/mac; ml mal; mn mon; mr mar; ms msa/may; mt mlt; my mya/bur; nb nob; ne nep; nl nld/dut; nn nno; no nor;
  or ori; pa pan; pl pol; ps pus; pt por; qu que; rm roh; ro ron/rum; ru rus; rw kin; sa san; si sin; sk slk/slo; sl slv;
  so som; sq sqi/alb; sr srp; sv swe; sw swa; ta tam; te tel; tg tgk; th tha; tk tuk; tl tgl; tr tur; uk ukr; ur urd; uz uzb;
  vi vie; xh xho; yi yid; yo yor; zh zho/chi; zu zul`;

function list(): Form[] {
  const codes = spellingsIn(CODES);
  const ids = [...new Set(codes.map(([id]) => id))];
  return [
    new Form('639-1', 'code', () => ids.map((id) => [id, id])),
    new Form('639-2/T', 'code', () => [...new Map(codes.toReversed())]),
    new Form('639-2/B', 'code', () => [...new Map(codes)]),
    new Form('en', 'name', () => [
      ...spellingsIn('bn Bengali; tl Tagalog'),
      ...namesIn('en', 'language', ids),
      ...spellingsIn('fa Farsi; sl Slovene; pa Panjabi; or Oriya; es Castilian'),
      ...['Mandarin', 'Cantonese', 'Flemish'].map((name) => [name, name] as const),
    ]),
    ...foreignForms('language', ids, (id) => id),
  ];
}

let forms: Form[] | undefined;

export const language: ValueType = {
  suits(sample) {
    const values = commonestOf(sample);
    if (HINT.test(hintOf(sample))) return shareOf(values, /\d/) < 0.2;
    return values.length >= 3 && shareOf(values, WELL_KNOWN) >= 0.04;
  },
  async open(sample) {
    forms ??= list();
    const values = sample.values.filter(({ text }) => !TAG.test(text));
    return admitting(TAG, vocabulary(forms, { ...sample, values }));
  },
};
