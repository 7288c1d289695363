import { describe, expect, test } from 'vitest';
import { openFormat } from '../column-format';
import { inferType } from '../infer-type';
import type { Sample } from '../sample';
import type { TypeName } from '../settings';
import { sampleOfTexts, verdictOn } from '../testing/open-column';

const USUAL_ROWS = 12;

const split = (texts: string) => (texts === '' ? [] : texts.split(/\s+¦\s+/));
/** "a → b" is a text and its right value. A text alone is right already. */
const pairsIn = (texts: string) =>
  split(texts).map((pair) => {
    const [value, truth = value] = pair.split(' → ');
    return { value, truth };
  });

function sampleWith(header: string, usual: string, rare = ''): Sample {
  const usualRows = split(usual).flatMap((text) => Array<string>(USUAL_ROWS).fill(text));
  return sampleOfTexts([...usualRows, ...pairsIn(rare).map(({ value }) => value)], header);
}

/** What a text surely becomes: "?" follows a mere suggestion, and "!" a text that cannot be read. */
async function restyler(type: TypeName, sample: Sample, labels = '', example?: string) {
  const format = (await openFormat(type, sample, example))(pairsIn(labels));
  return (value: string) => (format && verdictOn(format, value)?.replace(/ \?$/, '?')) ?? `${value}!`;
}

/** A header, the column's usual values, its rare ones, values that the sample missed, and labels. */
type Column = [header: string, usual: string, rare: string, unsampled?: string, labels?: string];

const COLUMNS: Partial<Record<TypeName, Column[]>> = {
  truth: [
    ['paid', 'Y ¦ N', 'yes → Y ¦ FALSE → N ¦ 1 → Y ¦ n → N ¦ ✓ → Y', 'yxs → yxs! ¦ NE → NE!'],
    ['bezahlt', 'ja ¦ nein', 'J → ja ¦ N → nein ¦ WAHR → ja ¦ 0 → nein'],
    ['ativo', 'S ¦ N', 'Sim → S ¦ nao → N ¦ true → S'],
    ['有効', 'はい ¦ いいえ', 'yes → はい ¦ × → いいえ'],
    ['flag', '1 ¦ 0', 'TRUE → 1 ¦ no → 0 ¦ 1.0 → 1'],
    ['agrees', 'Yes ¦ No', 'Sometimes ¦ yes → Yes', 'S → S!'],
    ['bezahlt', 'x ¦ -', 'X → x ¦ ja → x ¦ nein → -'],
    ['bezahlt', 'ja ¦ nein', 'x → ja? ¦ - → nein?'],
    ['bezahlt', 'ja ¦ nein', 'x ¦ -', 'x → ja ¦ - → nein', '- → nein'],
    ['paid', 'Yes ¦ No', '- → -!', 'x → x!'],
    ['done', '✓ ¦ ✗', '', 'x → x!'],
    ['member', 'yes ¦ no', 'Y ¦ N', 'yes → Y ¦ no → N', 'yes → Y'],
  ],
  phone: [
    [
      'contact',
      '07700 900123 ¦ 07700 900456 ¦ 020 7946 0123',
      `+44 7700 900001 → 07700 900001 ¦ +44 (0)7700 900 002 → 07700 900002 ¦ 0044 7700 900003 → 07700 900003 ¦
        7700900004 → 07700 900004 ¦ 447700900005 → 07700 900005 ¦ +33 1 99 00 12 34 ¦ 07700900006 x12 → 07700 900006 x12`,
      '01134960123 → 0113 496 0123 ¦ +49 30 23125000 ¦ 12345 → 12345!',
    ],
    [
      'phone',
      '(212) 555-0100 ¦ (415) 555-0142 ¦ (312) 555-0199',
      `212.555.0101 → (212) 555-0101 ¦ 1-646-555-0102 → (646) 555-0102 ¦ +1 718 555 0103 → (718) 555-0103 ¦
        16175550104 → (617) 555-0104 ¦ 011 44 20 7946 0123 ¦ 2125550105.0 → (212) 555-0105`,
    ],
    [
      'Telefon',
      '+49 30 23125001 ¦ +49 89 99998123 ¦ +49 171 3920012',
      '030/23125002 → +49 30 23125002 ¦ (040) 66969123 → +49 40 66969123 ¦ 0049 171 3920013 → +49 171 3920013',
    ],
    [
      'tél',
      '06 39 98 12 34 ¦ 01 99 00 56 78',
      '+33639981235 → 06 39 98 12 35 ¦ 06.39.98.12.36 → 06 39 98 12 36 ¦ 639981237 → 06 39 98 12 37',
    ],
    [
      'Natel',
      '+41 79 555 12 34 ¦ +41 44 555 56 78',
      '079 555 12 35 → +41 79 555 12 35 ¦ 0041795551236 → +41 79 555 12 36 ¦ +4930231250 → +49 30 231250',
    ],
    [
      'mobile',
      '+91 98765 43210 ¦ +91 91234 56780',
      `09876543211 → +91 98765 43211 ¦ 9123456781 → +91 91234 56781 ¦ 919876543212 → +91 98765 43212 ¦
        +91-98765-43213 → +91 98765 43213`,
    ],
    [
      'celular',
      '(11) 91234-5678 ¦ (21) 99876-5432 ¦ (11) 3123-4567',
      '+55 11 91234-5679 → (11) 91234-5679 ¦ 011912345670 → (11) 91234-5670 ¦ 2131234568 → (21) 3123-4568',
    ],
    [
      '電話',
      '090-1234-5678 ¦ 03-1234-5678',
      '+81 90 1234 5679 → 090-1234-5679 ¦ ０３－１２３４－５６７９ → 03-1234-5679 ¦ 0612345678 → 06-1234-5678',
    ],
    [
      'mobil',
      '070-174 06 05 ¦ 08-465 004 12',
      '+46701740606 → 070-174 06 06 ¦ 0701740607 → 070-174 06 07 ¦ 0846500413 → 08-465 004 13',
    ],
    ['telefon', '41 23 45 67 ¦ 92 34 56 78', '+47 41234568 → 41 23 45 68 ¦ 92345679 → 92 34 56 79'],
    ['teléfono', '612 345 678 ¦ 912 345 678', '+34 612 34 56 79 → 612 345 679 ¦ 0034912345670 → 912 345 670'],
    ['telefono', '06 1234 5678 ¦ 02 1234 5678', '+39 06 1234 5679 → 06 1234 5679  ¦ 347 123 4567'],
    ['a', '+447700900123 ¦ +447700900124', '07700 900125 → +447700900125 ¦ +1 212 555 0100 → +12125550100'],
    [
      'phone',
      '07700 900123 ¦ 07700 900456',
      '',
      '07700 900123 → +44 7700 900123 ¦ 07700 900456 → +44 7700 900456',
      '07700 900999 → +44 7700 900999',
    ],
  ],
  email: [
    [
      'a',
      'ann@example.com ¦ bo.li@example.org',
      `CY@EXAMPLE.COM → cy@example.com ¦ <di@example.com> → di@example.com ¦ mailto:ed@example.com → ed@example.com ¦
        fay@example,com → fay@example.com ¦ gil @example.com → gil@example.com ¦ hal at example.com → hal@example.com ¦
        Ida@Example.com → ida@example.com ¦ jo li@example.com → joli@example.com? ¦ kim@example → kim@example!`,
    ],
    ['a', 'ann@example.com ¦ bo@example.org', '', 'Cy.McKay@example.com ¦ di@example.com; ed@example.com'],
  ],
  url: [
    [
      'a',
      'https://example.com ¦ https://www.example.org/About',
      'HTTPS://EXAMPLE.NET → https://example.net ¦ example.org/a → https://example.org/a ¦ htps:/example.org → https://example.org',
      'http://example.org/b/ ¦ no site → no site!',
    ],
    ['a', 'https://example.com/ ¦ http://www.Example.org ¦ http://example.net/a', 'www.example.com'],
    [
      'a',
      'https://www.example.com ¦ https://www.example.org',
      '',
      'http://example.net → https://www.example.net',
      'http://example.com → https://www.example.com',
    ],
  ],
  postcode: [
    ['a', 'M1 1AB ¦ EH10 7JW ¦ SW1A 2QT ¦ B19 3DX', 'm13jw → M1 3JW ¦ EH107AB → EH10 7AB', 'M1 → M1!'],
    ['postal code', 'K1A 0B1 ¦ M5V 2T6', 'h2x1y4 → H2X 1Y4 ¦ V6B-1A1 → V6B 1A1'],
    ['postcode', '1012 AB ¦ 3511 CD', '9711ef → 9711 EF'],
    ['eircode', 'D02 X285 ¦ T12 AB34', 'd6wxy12 → D6W XY12'],
    [
      'zip',
      '02134 ¦ 60614 ¦ 94110-1234',
      '2135 → 02135 ¦ 606141234 → 60614-1234 ¦ 501.0 → 00501',
      '12 → 12!',
    ],
    ['zip', '2134 ¦ 60614 ¦ 94110 ¦ 21341234 ¦ 606141234', ''],
    ['PLZ', '01067 ¦ 80331', '1069 → 01069 ¦ D-80333 → 80333'],
    ['PLZ', '8001 ¦ 3011', 'CH-8002 → 8002'],
    ['CEP', '01310-100 ¦ 20040-020', '1310200 → 01310-200 ¦ 20.040-021 → 20040-021'],
    ['郵便番号', '100-0001 ¦ 060-0042', '〒530-0001 → 530-0001 ¦ 600043 → 060-0043'],
    ['postnummer', '114 55 ¦ 411 01', '21120 → 211 20 ¦ SE-114 56 → 114 56'],
    ['kod pocztowy', '00-950 ¦ 31-042', '80831 → 80-831'],
    ['PIN code', '110001 ¦ 560034', '400 001 → 400001'],
  ],
  code: [
    ['a', '00417 ¦ 01200 ¦ 31007', `418 → 00418 ¦ 419.0 → 00419 ¦ '00420 → 00420 ¦ 0421 → 00421?`],
    ['a', '00417 ¦ 31007', '', '00417 → 417', '00418 → 418'],
    ['a', 'INV-0017 ¦ INV-0230', 'inv-0018 → INV-0018 ¦ INV0019 → INV-0019 ¦ INV-20 → INV-0020'],
    ['a', 'CT0013 ¦ WV1010', 'la1357 → LA1357', 'MD178 → MD178! ¦ MrD1844 → MrD1844!'],
    [
      'a',
      'tt0054215 ¦ tt1375666',
      '',
      'hick_2012 → hick_2012! ¦ tt137566 → tt137566! ¦ tt54215 → tt0054215?',
    ],
    ['a', 'tt0054215 ¦ tt1375666', '', 'nm0000033', 'nm0000040 → nm0000040'],
  ],
  country: [
    [
      'a',
      'DE ¦ FR ¦ IT ¦ NA ¦ CH ¦ GB',
      `Deutschland → DE ¦ fra → FR ¦ Itlay → IT ¦ Suisse → CH ¦ U.K. → GB ¦ Osterreich → AT ¦ Holland → NL ¦ 日本 → JP ¦
        England ¦ Ελλάδα → GR`,
      'N/A → N/A! ¦ Atlantis → Atlantis!',
    ],
    [
      'country',
      'United States ¦ Germany ¦ Czech Republic',
      'USA → United States ¦ GERMANY → Germany ¦ Czechia → Czech Republic ¦ BR → Brazil',
      'NA → NA!',
    ],
    [
      'team',
      'France ¦ Korea Republic ¦ England ¦ Ireland',
      '',
      'Republic of Ireland ¦ Swaziland ¦ Curacao ¦ FRANCE → France',
    ],
    ['Land', 'Deutschland ¦ Schweiz', 'Germany → Deutschland ¦ AT → Österreich ¦ Italy → Italien'],
    ['country', 'UK ¦ US ¦ FR', 'GB → UK ¦ United Kingdom → UK'],
  ],
  state: [
    [
      'a',
      'CA ¦ NY ¦ TX ¦ GA ¦ IN ¦ OH',
      'Calif. → CA ¦ new york → NY ¦ N.J. → NJ ¦ Ontario → ON ¦ Pensylvania → PA?',
    ],
    ['origin', 'Texas ¦ Ohio ¦ DC', ''],
    ['state', 'NSW ¦ VIC ¦ WA', 'Queensland → QLD ¦ Vic. → VIC'],
    ['Bundesland', 'Bayern ¦ Hessen', 'BY → Bayern ¦ Thuringia → Thüringen ¦ NRW → Nordrhein-Westfalen'],
    ['UF', 'SP ¦ RJ ¦ PA', 'Sao Paulo → SP ¦ mg → MG'],
    ['state', 'Maharashtra ¦ Kerala', 'TN → Tamil Nadu ¦ KERALA → Kerala'],
    ['provincia', 'MI ¦ RM ¦ TO', 'Napoli → NA ¦ Firenze → FI'],
    ['provincia', 'Madrid ¦ Sevilla', 'B → Barcelona ¦ SE → Sevilla ¦ MALAGA → Málaga'],
    ['Kanton', 'ZH ¦ BE', 'Genf → GE ¦ Zurich → ZH'],
  ],
  language: [
    ['language', 'en ¦ de', 'English → en ¦ ger → de ¦ FR → fr ¦ Español → es'],
    ['language', 'fr ¦ de ¦ fr-CH', 'French → fr ¦ pt_BR', 'zh-Hant-TW ¦ es-419 ¦ fr-Swiss → fr-Swiss!'],
    ['a', 'eng ¦ ger ¦ spa', 'fra → fre ¦ Dutch → dut'],
    ['Sprache', 'Deutsch ¦ Englisch', 'fr → Französisch ¦ German → Deutsch'],
  ],
  weekday: [
    ['a', 'Monday ¦ Friday', 'Tues → Tuesday ¦ WED → Wednesday ¦ jeudi → Thursday'],
    ['Wochentag', 'Mo ¦ Di ¦ Mi', 'Freitag → Fr ¦ Sunday → So'],
    ['dia', 'segunda-feira ¦ sábado', 'Terça → terça-feira ¦ qua → quarta-feira ¦ sabado → sábado'],
    ['veckodag', 'måndag ¦ fredag', 'tis → tisdag ¦ Lör → lördag'],
  ],
  month: [
    ['a', 'Jan ¦ May ¦ Sep ¦ Dec', 'Sept → Sep ¦ MARCH → Mar ¦ 4 → Apr ¦ Dec. → Dec'],
    ['mois', 'janvier ¦ août', 'févr. → février ¦ Aout → août ¦ March → mars'],
    ['Monat', 'Januar ¦ April ¦ Mai', 'Mär → März ¦ Dez → Dezember'],
  ],
  person: [
    [
      'a',
      "Mary O'Brien ¦ John van der Berg ¦ Anna MacLeod ¦ José Silva ¦ Peter Bos",
      `ANNA MACLEOD → Anna MacLeod ¦ ida mcdonald → Ida McDonald ¦ SEAN O'NEILL → Sean O'Neill ¦ Bos, Anna → Anna Bos ¦
        Lee, Ida → Ida Lee ¦ Jose Bos → José Bos ¦ Mary BOS → Mary Bos ¦ John Silva, Jr. ¦ TOM DE WIT → Tom de Wit?`,
    ],
    [
      'a',
      'Martin, Marie ¦ Dubois, Jean ¦ Roux, Pierre ¦ Petit, Luc ¦ Blanc, Zoé',
      'Luc Roux → Roux, Luc ¦ Anne de Vries → de Vries, Anne ¦ Ana Lima Reis → Reis, Ana Lima?',
    ],
    [
      'a',
      'Ebba Holm ¦ Nils Ek ¦ Maja Dahl ¦ Nils Holm ¦ Ebba Ek',
      'Ek, Maja → Maja Ek ¦ Dahl, Nils → Nils Dahl',
    ],
    ['surname', 'Evans ¦ Khan ¦ Sato ¦ Berg ¦ Lund', '', 'RZA ¦ hooks ¦ EVANS → Evans ¦ Berg, part 2'],
  ],
  firm: [
    [
      'a',
      'Eiche Bau GmbH ¦ KLM Möbel GmbH ¦ Nordlicht AG',
      `EICHE BAU GMBH → Eiche Bau GmbH ¦ Eiche Bau → Eiche Bau GmbH ¦ Linde Holz G.m.b.H. → Linde Holz GmbH ¦
        KLM Möbel G.m.b.H. → KLM Möbel GmbH ¦ Eiche Bau Gmbh → Eiche Bau GmbH ¦ KLM HANDEL GMBH → KLM Handel GmbH ¦ XYZ AG ¦ Ahorn Glas`,
    ],
    [
      'a',
      'Acme Tools, Inc. ¦ Birch Inc ¦ Cedar Limited ¦ Dune Ltd',
      '',
      'Elm Ltd. ¦ NVX LLC ¦ Dune Limited → Dune Ltd',
    ],
  ],
  list: [
    [
      'a',
      "['rug'] ¦ ['clock' ; 'fan']",
      '',
      `['rug'] → rug ¦ ['clock' ; 'fan'] → clock;fan ¦ ["a","b"] → a;b ¦ ['a;b'] ¦ NULL → NULL!`,
      "['desk' ; 'fan'] → desk;fan",
    ],
    ['a', "['rug'] ¦ ['clock' ; 'fan']", '', "['rug'] → rug ¦ ['clock' ; 'fan']", "['fan'] → fan"],
    [
      'a',
      'red; blue ¦ blue; green ¦ green; red ¦ red',
      'red|green → red; green ¦ blue, red → blue; red ¦ {red,blue} → red; blue ¦ red/blue → red; blue',
    ],
    ['a', '{"Ann Lee","Bo Li"} ¦ {Cy,"Di Wu"}', ''],
    ['a', `['a', 'b'] ¦ ["O'Neil", 'c'] ¦ []`, `["a","c"] → ['a', 'c'] ¦ b → ['b']`],
  ],
};

describe.each(Object.entries(COLUMNS) as [TypeName, Column[]][])('%s', (type, columns) => {
  test.each(columns)('%s: %s', async (header, usual, rare, unsampled = '', labels = '') => {
    const sample = sampleWith(header, usual, rare);
    expect(await inferType(sample)).toBe(type);
    const restyle = await restyler(type, sample, labels);
    const expected = labels === '' ? [usual, rare, unsampled].flatMap(pairsIn) : pairsIn(unsampled);
    expect(expected.map(({ value }) => restyle(value))).toEqual(expected.map(({ truth }) => truth));
  });
});

test.each([
  ['sex', 'F ¦ M'],
  ['children', '0 ¦ 1'],
  ['direction', 'N ¦ S ¦ E ¦ W'],
  ['id', '2125550100 ¦ 4155550142'],
  ['id', '012-34-5678 ¦ 045-67-8901'],
  ['change', '+1234567.50 ¦ +7654321.25'],
  ['size', '7 ¦ 42 ¦ 1200'],
  ['half', 'AM ¦ PM'],
  ['axis', 'X ¦ Y ¦ -'],
  ['continent', 'AS ¦ AF ¦ NA ¦ SA ¦ EU ¦ OC'],
  ['team', 'GER ¦ NED ¦ FRA ¦ SUI ¦ POR ¦ ITA ¦ BRA'],
  ['unit', 'kg ¦ ml ¦ cm ¦ mm ¦ km ¦ g'],
  ['state', 'open ¦ closed'],
  ['name', 'Red Chair ¦ USB Hub ¦ LED ¦ Oak Desk ¦ Blue Lamp'],
  ['place', 'Austin, TX ¦ Dallas, TX ¦ Waco, TX ¦ Denver, CO ¦ Aspen, CO'],
  ['address', 'Mill Lane, Leeds, UK ¦ High Street, Leeds, UK ¦ Leeds, UK ¦ York, UK ¦ Mill Lane, York, UK'],
])('%s: %s is of none of these types', async (header, usual) => {
  expect(Object.keys(COLUMNS)).not.toContain(await inferType(sampleWith(header, usual)));
});

test.each<[TypeName, string, string, string]>([
  ['truth', 'Y ¦ N', 'FALSE', 'Y → TRUE'],
  ['country', 'DE ¦ FR', 'Italien', 'FR → Frankreich'],
  ['country', 'Germany ¦ France', 'ITA', 'France → FRA'],
  ['country', 'Germany ¦ France', 'Italien', 'France → Frankreich'],
  ['phone', '(212) 555-0100', '+14155550142', '(212) 555-0100 → +12125550100'],
  ['postcode', 'M1 1AB', 'eh107jw', 'M1 1AB → m11ab'],
  ['list', 'a;b', '["x", "y"]', 'a;b → ["a", "b"]'],
])('a %s column of %s can be given the style of %s', async (type, usual, example, change) => {
  const [{ value, truth }] = pairsIn(change);
  expect((await restyler(type, sampleWith('a', usual), '', example))(value)).toBe(truth);
});

test('a label that changes a meaning leaves the style alone', async () => {
  const restyle = await restyler('country', sampleWith('a', 'DE ¦ FR ¦ IT', 'Italy'), 'DE → France');
  expect(['DE', 'Italy'].map(restyle)).toEqual(['DE', 'IT']);
});
