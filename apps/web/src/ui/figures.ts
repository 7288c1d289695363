const twoFigures = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });

/** For an estimate, whose last digits mean nothing. */
export const roughly = (amount: number): string => twoFigures.format(Math.round(amount));

/** Budgets and hourly costs are in one currency, which Emend need not know. */
export const money = new Intl.NumberFormat('en', { minimumFractionDigits: 2, maximumFractionDigits: 2 })
  .format;
