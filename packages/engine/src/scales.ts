export const clip = (amount: number, limit: number): number => Math.max(-limit, Math.min(limit, amount));

/** Linear up to 4 and logarithmic beyond, so that one extreme ratio cannot settle a cell alone. */
export function soften(amount: number): number {
  const excess = Math.abs(amount) - 4;
  return excess <= 0 ? amount : Math.sign(amount) * (4 + 2 * Math.log(1 + excess / 2));
}

export const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));
