import { Argument, type Command, Option } from 'commander';
import { each, wholeNumber } from '../flag-values';

const EXAMPLES = `
Environment:
  EMEND_URL        where Emend is
  EMEND_AGENT_KEY  the key from the dataset's Agents tab
  EMEND_LLM_KEY    the endpoint's key, if it needs one

Examples:
  See what would be sent, and send nothing:
    emend agent llm --endpoint http://localhost:8080/v1 --model local --dry-run

  Let the model see two columns:
    emend agent llm --endpoint http://localhost:8080/v1 --model local --column Town --column Country`;

export function addAgent(program: Command): void {
  program
    .command('agent')
    .description('Propose repairs for a job’s flagged cells, by asking a language model.')
    .addArgument(new Argument('<kind>', 'the agent to run').choices(['llm']))
    .requiredOption('--endpoint <url>', 'an OpenAI-compatible address, without /chat/completions')
    .requiredOption('--model <name>', 'the model, as the endpoint names it')
    .option('--column <name>', 'send only these columns (default: the job’s, less hidden ones)', each)
    .option('--max-requests <count>', 'the most requests in 24 hours', wholeNumber(1, 1e6), 200)
    .option('--max-tokens <count>', 'the most tokens in 24 hours', wholeNumber(1, 1e9), 200_000)
    .option('--reply-tokens <count>', 'the most tokens in one reply', wholeNumber(16, 100_000), 400)
    .addOption(
      new Option('--reply-tokens-field <name>', 'what the endpoint calls that limit')
        .choices(['max_tokens', 'max_completion_tokens'])
        .default('max_tokens'),
    )
    .option('--cache <file>', 'where answers and spending are kept', 'emend-llm-cache.jsonl')
    .option('--dry-run', 'print the next task’s requests, and send none')
    .option('--once', 'stop when no task is waiting')
    .addHelpText('after', EXAMPLES)
    // Loaded late, so that the other commands do not wait for it.
    .action(async (_kind, flags) => (await import('./run-agent')).runAgent(flags));
}
