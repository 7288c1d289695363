import { unaccented } from '@emend/text';
import { commonestOf, filledOf, hintOf } from '../evidence/glance';
import { shareOf, type Values } from '../evidence/tally';
import type { ValueType } from '../value-type';
import { Form, keyOf, spellingsIn, vocabulary } from '../vocabularies/vocabulary';

const HINT = /state\b|provinc|bundesland|estado|\buf\b|[ck]anton|prefecture|^st$/;
const WELL_KNOWN =
  /^(california|texas|florida|ohio|alabama|calif\.|ontario|alberta|queensland|nsw|bayern|hessen|minas gerais|bahia|maharashtra|karnataka|jalisco|aargau|tirol|gelderland|gauteng)$/i;
const CODE = /^[a-z]{2}$/i;
const MIN_CODES = 6;

/** Codes, names and abbreviations. Address lists mix the two countries, and no code is in both. */
const NORTH_AMERICA = `AL Alabama/Ala.; AK Alaska; AZ Arizona/Ariz.; AR Arkansas/Ark.; CA California/Calif./Cal.;
  CO Colorado/Colo.; CT Connecticut/Conn.; DE Delaware/Del.; DC District of Columbia/D.C./Washington, D.C.; FL Florida/Fla.;
  GA Georgia/Ga.; HI Hawaii; ID Idaho; IL Illinois/Ill.; IN Indiana/Ind.; IA Iowa; KS Kansas/Kan./Kans.; KY Kentucky/Ky.;
  LA Louisiana/La.; ME Maine; MD Maryland/Md.; MA Massachusetts/Mass.; MI Michigan/Mich.; MN Minnesota/Minn.;
  MS Mississippi/Miss.; MO Missouri/Mo.; MT Montana/Mont.; NE Nebraska/Neb./Nebr.; NV Nevada/Nev.; NH New Hampshire/N.H.;
  NJ New Jersey/N.J.; NM New Mexico/N.M./N.Mex.; NY New York/N.Y.; NC North Carolina/N.C./N. Carolina;
  ND North Dakota/N.D./N.Dak.; OH Ohio; OK Oklahoma/Okla.; OR Oregon/Ore./Oreg.; PA Pennsylvania/Pa./Penn./Penna.;
  RI Rhode Island/R.I.; SC South Carolina/S.C./S. Carolina; SD South Dakota/S.D./S.Dak.; TN Tennessee/Tenn.; TX Texas/Tex.;
  UT Utah; VT Vermont/Vt.; VA Virginia/Va.; WA Washington/Wash.; WV West Virginia/W.Va.; WI Wisconsin/Wis./Wisc.;
  WY Wyoming/Wyo.; PR Puerto Rico/P.R.; GU Guam; VI Virgin Islands/V.I./U.S. Virgin Islands; AS American Samoa;
  MP Northern Mariana Islands; AB Alberta/Alta.; BC British Columbia/B.C./Colombie-Britannique; MB Manitoba/Man.;
  NB New Brunswick/N.B./Nouveau-Brunswick; NL Newfoundland and Labrador/N.L./Nfld./Newfoundland;
  NS Nova Scotia/N.S./Nouvelle-Écosse; NT Northwest Territories/N.W.T.; NU Nunavut; ON Ontario/Ont.;
  PE Prince Edward Island/P.E.I.; QC Quebec/Que./PQ; SK Saskatchewan/Sask.; YT Yukon/Y.T.`;

/** The other countries, with the names that are not those of ISO 3166-2, the English one first. */
const OTHER_NAMES: Record<string, string> = {
  AU: '',
  DE: `BY Bavaria; HE Hesse; NI Lower Saxony; NW North Rhine-Westphalia/NRW; RP Rhineland-Palatinate/RLP; SN Saxony;
    ST Saxony-Anhalt; TH Thuringia/Thueringen; MV Mecklenburg-Western Pomerania; BW Baden-Württemberg/Baden-Wuerttemberg/BaWü`,
  BR: '',
  IN: 'OD Odisha/Orissa; PY Puducherry/Pondicherry; DL Delhi/New Delhi/NCT of Delhi; UK Uttarakhand/Uttaranchal',
  MX: 'CMX Mexico City/CDMX/Distrito Federal; MEX Estado de México; COA Coahuila; MIC Michoacán; VER Veracruz',
  CH: `GE Geneva/Genf; BE Berne; LU Lucerne; SG St. Gallen; TI Tessin; VD Vaud/Waadt; VS Valais/Wallis;
    FR Fribourg/Freiburg; NE Neuchâtel/Neuenburg; GR Grisons; ZH Zurich/Zuerich`,
  AT: '2 Carinthia; 3 Lower Austria; 4 Upper Austria; 6 Styria; 7 Tyrol; 9 Vienna',
  NL: 'NH North Holland; ZH South Holland; NB North Brabant; FR Friesland',
  ZA: '',
  IT: '',
  ES: '',
  JP: '',
};

const codeForm = (ids: readonly string[], country = '') =>
  new Form(`${country}code`, 'code', () => ids.map((id) => [id, country + id]));

function northAmerica(): Form[] {
  const spellings = spellingsIn(NORTH_AMERICA);
  const ids = [...new Set(spellings.map(([id]) => id))];
  const short = spellings.filter(([, text]) => text?.endsWith('.') || text === 'PQ');
  const names = spellings.filter((spelling) => !short.includes(spelling));
  const unshortened = names.filter(([id]) => !short.some(([other]) => other === id));
  return [
    codeForm(ids),
    new Form('en', 'name', () => names),
    new Form('abbreviation', 'short', () => [...short, ...unshortened]),
    codeForm(ids.slice(0, ids.indexOf('AB')), 'US-'),
    codeForm(ids.slice(ids.indexOf('AB')), 'CA-'),
  ];
}

async function otherCountries(): Promise<Form[][]> {
  const { iso31662 } = await import('iso-3166/2.js');
  return Object.entries(OTHER_NAMES).map(([country, others]) => {
    const names = iso31662
      // Addresses in Italy and Spain name the province, and not its region.
      .filter(({ parent }) => (/IT|ES/.test(country) ? parent.startsWith(`${country}-`) : parent === country))
      .map(({ code, name }) => {
        // Nobody writes the long vowels that the standard marks in these two.
        const usual = /IN|JP/.test(country) ? unaccented(name) : name;
        return [code.slice(3), usual.replace(/\*| [[(].*/, '')] as const;
      });
    const ids = names.map(([id]) => id);
    const english = spellingsIn(others);
    return [
      codeForm(ids.filter((id) => !/\d/.test(id))),
      new Form('standard', 'short', () => names),
      new Form('en', 'short', () => [
        ...english,
        ...names.filter(([id]) => !english.some(([other]) => other === id)),
      ]),
      codeForm(ids, `${country}-`),
    ];
  });
}

const shareKnown = (forms: readonly Form[], keys: Values) =>
  shareOf(keys, (key) => forms.some((form) => form.find(key)));

let american: Form[] | undefined;
let others: Promise<Form[][]> | undefined;

export const state: ValueType = {
  suits(sample) {
    const values = commonestOf(sample);
    if (HINT.test(hintOf(sample))) return shareOf(values, /\d/) < 0.2;
    if (shareOf(values, WELL_KNOWN) >= 0.04) return true;
    return values.length >= MIN_CODES && shareOf(values, CODE) >= 0.8;
  },
  async open(sample) {
    const keys = filledOf(sample).map(({ text, count }) => ({ text: keyOf(text), count }));
    american ??= northAmerica();
    if (shareKnown(american, keys) >= 0.85) return vocabulary(american, sample);
    others ??= otherCountries();
    const countries = [american, ...(await others)];
    const shares = countries.map((forms) => shareKnown(forms, keys));
    return vocabulary(countries[shares.indexOf(Math.max(...shares))], sample);
  },
};
