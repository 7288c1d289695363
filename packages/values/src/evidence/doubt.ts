// A doubt is the chance that a value was misread.

/** A change that the column supports, but that nothing proves. */
export const SLIGHT_DOUBT = 0.03;
/** A change that is only worth suggesting. */
export const REAL_DOUBT = 0.35;
/** With this share of its rows misspelt in some way, a column is not well kept, and its oddities are errors too. */
export const MESSY_SHARE = 0.02;

/** The doubt of a reading that rests on two answers. */
export const eitherDoubt = (a: number, b: number): number => a + b - a * b;
