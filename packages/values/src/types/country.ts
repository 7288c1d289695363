import { commonestOf, hintOf } from '../evidence/glance';
import { shareOf } from '../evidence/tally';
import type { ValueType } from '../value-type';
import { foreignForms, namesIn } from '../vocabularies/display-names';
import { Form, spellingsIn, vocabulary } from '../vocabularies/vocabulary';

const HINT = /countr|\bnation(?:s|ality)?\b|\bland\b|land$|pays|pa[ií]s|paese|nazione|kraj|\bmaa\b|国|страна/;
const OTHER_HINT = /\bstate|provinc|region|continent|lang|canton|kanton|bundesland|estado/;
const WELL_KNOWN =
  /^(u\.?s\.?a\.?|uk|united (states|kingdom).*|german.|deutschland|france|frankreich|spain|españa|ital(y|ia|ie|ien)|bra[sz]il|canad[aá]|india|china|japan|m[eé]xico|australia|netherlands|nederland|s(weden|verige|chweiz|uisse|witzerland)|pol(and|ska)|portugal|argentina|nigeria|kenya|allemagne|tyskland|duitsland|niemcy|saksa|aleman[hi]a|estados unidos|afghanistan|albania|algeria|日本)$/i;
const WELL_KNOWN_CODE =
  /^(?:us|gbr?|deu|fra?|ita?|esp?|jpn?|cn|chn|bra?|mx|mex|aus?|ind|che?|swe|nld|pl|pol|za|zaf|afg?)$/i;
const CODE = /^[a-z]{2,3}$/i;
/** Fewer codes than this may as well be units, grades or "AM" and "PM". */
const MIN_CODES = 6;

/** The usual English names where `Intl` has others. */
const USUAL = `HK Hong Kong; MO Macao; MM Myanmar; PS Palestine; CD DR Congo; CG Congo`;

const ALIASES = `US USA/US/America; GB UK/Great Britain/Britain; AE UAE/Emirates; NL Holland; CZ Czech Republic/Czech Rep.;
  KR Korea/Korea Republic/Republic of Korea/Korea, South/Korea, Rep./S. Korea; KP Korea DPR/DPRK/Korea, North/N. Korea;
  CD Democratic Republic of the Congo/Democratic Republic of Congo/DRC/Congo DR/Congo, Dem. Rep.;
  CG Republic of the Congo/Republic of Congo/Congo, Rep.; CI Ivory Coast; TR Turkey/Türkiye; SZ Swaziland; MM Burma;
  MK Macedonia; TL East Timor; VA Vatican; MO Macau; IE Republic of Ireland/Éire; CN China PR/PRC/People's Republic of China;
  TW Chinese Taipei; SK Slovak Republic; KG Kyrgyz Republic; LA Lao PDR; IR IR Iran/Islamic Republic of Iran; SA KSA;
  BA Bosnia/Bosnia-Herzegovina; MD Republic of Moldova; TZ United Republic of Tanzania; PS State of Palestine;
  VI United States Virgin Islands; FM Federated States of Micronesia; DO Dominican Rep.; NZ Aotearoa;
  CC Cocos Islands`;

/** Parts of countries and former ones. They have no code, so they are never rewritten as another. */
const UNCODED =
  'England/Scotland/Wales/Northern Ireland/Soviet Union/USSR/Yugoslavia/Czechoslovakia/West Germany/East Germany/Zaire/Netherlands Antilles/Serbia and Montenegro/Northern Cyprus/Somaliland/Tahiti';

async function load(): Promise<Form[]> {
  const { iso31661 } = await import('iso-3166/1.js');
  const countries = [...iso31661, { alpha2: 'XK', alpha3: 'XKX', name: 'Kosovo' }];
  const ids = countries.map(({ alpha2 }) => alpha2);
  const listed = (field: 'alpha2' | 'alpha3' | 'name') =>
    countries.map((country) => [country.alpha2, country[field]] as const);
  const inFull = (name = '') => name.replace('&', 'and').replace('St.', 'Saint').replace('’', "'");
  return [
    new Form('alpha-2', 'code', () => [...listed('alpha2'), ...spellingsIn('GB UK; GR EL')]),
    new Form('alpha-3', 'code', () => [...listed('alpha3'), ...spellingsIn('AE UAE')]),
    new Form('en', 'name', () => [
      ...spellingsIn(USUAL),
      ...namesIn('en', 'region', ids).map(([id, name]) => [id, inFull(name)] as const),
      ...listed('name'),
      ...spellingsIn(ALIASES),
      ...UNCODED.split('/').map((name) => [name, name] as const),
    ]),
    ...foreignForms('region', ids, (id) => new Intl.Locale(`und-${id}`).maximize().language),
  ];
}

let forms: Promise<Form[]> | undefined;

export const country: ValueType = {
  suits(sample) {
    const values = commonestOf(sample);
    const hint = hintOf(sample);
    if (shareOf(values, /^\D{2,60}$/) < 0.8) return false;
    if (HINT.test(hint) && !OTHER_HINT.test(hint)) return true;
    if (shareOf(values, WELL_KNOWN) >= 0.04) return true;
    if (values.length < MIN_CODES || OTHER_HINT.test(hint)) return false;
    return shareOf(values, CODE) >= 0.8 && shareOf(values, WELL_KNOWN_CODE) > 0;
  },
  async open(sample) {
    forms ??= load();
    return vocabulary(await forms, sample);
  },
};
