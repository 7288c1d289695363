export const figure = (amount: number): string => amount.toLocaleString('en');

/** Rounded down, so that nothing short of certain reads as 100%. */
export const percent = (share: number): string => `${Math.floor(100 * share + 1e-9)}%`;
