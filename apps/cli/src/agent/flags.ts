export interface AgentFlags {
  readonly endpoint: string;
  readonly model: string;
  readonly column?: readonly string[];
  readonly maxRequests: number;
  readonly maxTokens: number;
  readonly replyTokens: number;
  readonly replyTokensField: string;
  readonly cache: string;
  readonly dryRun?: boolean;
  readonly once?: boolean;
}
