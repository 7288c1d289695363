/** A rule that cannot run, or a schema that cannot be read. The message is for whoever wrote it. */
export class RuleError extends Error {
  override readonly name = 'RuleError';
}
