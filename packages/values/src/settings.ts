// What a person can say about a column. This file loads nothing, so that pages and flags can list the choices.

/** Each type's name, as settings store it, and its title. */
export const TYPE_TITLES = {
  text: 'Text',
  number: 'Number',
  money: 'Money',
  percentage: 'Percentage',
  quantity: 'Quantity',
  duration: 'Duration',
  date: 'Date',
  time: 'Time',
  timestamp: 'Date and time',
  weekday: 'Weekday',
  month: 'Month',
  truth: 'Yes or no',
  phone: 'Phone number',
  email: 'Email address',
  url: 'Web address',
  postcode: 'Postcode',
  code: 'Code',
  country: 'Country',
  state: 'State or province',
  language: 'Language',
  person: 'Person’s name',
  firm: 'Firm’s name',
  list: 'List',
} as const;

export type TypeName = keyof typeof TYPE_TITLES;
export const TYPE_NAMES = Object.keys(TYPE_TITLES) as TypeName[];

/** How far a method may go in a column. Without one, it may propose anything. */
export const MODE_TITLES = {
  'format-only': 'Format only',
  'never-fill': 'Never fill blanks',
  'leave-alone': 'Leave alone',
} as const;

export type ColumnMode = keyof typeof MODE_TITLES;
export const COLUMN_MODES = Object.keys(MODE_TITLES) as ColumnMode[];

/** Whatever is left out is inferred. */
export interface ColumnSettings {
  readonly type?: TypeName;
  /** The house style, as one value that is written in it: "31/12/2024", "£1,200.00". */
  readonly style?: string;
  readonly mode?: ColumnMode;
}
