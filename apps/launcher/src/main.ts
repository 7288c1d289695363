import { parseArgs } from 'node:util';
import { readConfig } from './config';
import { development, production } from './modes';
import { serve } from './serve';

export async function main(args: string[], signal: AbortSignal): Promise<void> {
  const { values } = parseArgs({ args, options: { dev: { type: 'boolean' } } });
  // npm runs scripts in the checkout, and keeps the folder that the person was in as INIT_CWD.
  const config = readConfig(process.env, process.env.INIT_CWD ?? process.cwd());
  await serve(config, values.dev ? development : production, { signal, report: console.log });
}
