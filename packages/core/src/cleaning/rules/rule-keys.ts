// Both forms are stored, in jobs and in factors.

/** How a job names a written rule. */
export const ruleProgramId = (ruleId: string) => `rule:${ruleId}`;

/** The factor's key for one version of a written rule. */
export const ruleKey = ({ id, number }: { id: string; number: number }) => `${ruleProgramId(id)}@${number}`;

/** Undefined for any other factor, such as a rule that a program learned. */
export const ruleIdIn = (key: string): string | undefined => /^rule:(.+)@\d+$/.exec(key)?.[1];
