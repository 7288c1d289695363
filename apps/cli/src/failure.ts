export const EXIT_CODES = {
  /** A file cannot be read, or written. */
  file: 1,
  /** The app or a worker cannot start, or has died. */
  service: 1,
  /** `emend check` found what the recipe forbids. */
  broken: 1,
  /** The command cannot work as it was typed. */
  usage: 2,
  /** `emend check` could not tell, since a file cannot be read or used. */
  unchecked: 3,
  /** A fault in Emend itself: EX_SOFTWARE. */
  internal: 70,
  /** As a shell reports Ctrl+C. */
  interrupted: 130,
} as const;

/** Ends the command with a message for the person who ran it, and no stack trace. */
export class Failure extends Error {
  constructor(
    readonly kind: keyof typeof EXIT_CODES,
    message: string,
  ) {
    super(message);
  }
}
