/** A step or a recipe that cannot run, with a message for the person who gave it. */
export class StepError extends Error {
  override name = 'StepError';

  /** `step` is its place among those given to `runRecipe`, from 0. */
  constructor(
    message: string,
    readonly step?: number,
  ) {
    super(message);
  }
}
