import { InvalidArgumentError } from 'commander';

export const wholeNumberFrom =
  (least: number) =>
  (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`It must be a whole number from ${least} up.`);
    return Number(text);
  };

export const wholeNumber = wholeNumberFrom(1);
