import { parseArgs } from 'node:util';
import { readConfig } from './config';
import { asDemo, demoConfig } from './demo';
import { development, production } from './modes';
import { serve } from './serve';

export async function main(args: string[], signal: AbortSignal): Promise<void> {
  const { values } = parseArgs({ args, options: { dev: { type: 'boolean' }, demo: { type: 'boolean' } } });
  const mode = values.dev ? development : production;
  const options = { signal, report: console.log };
  if (values.demo) {
    const config = demoConfig(process.env);
    return serve(config, asDemo(mode, config.dataFolder), options);
  }
  // npm runs scripts in the checkout, and keeps the folder that the person was in as INIT_CWD.
  const config = readConfig(process.env, process.env.INIT_CWD ?? process.cwd());
  await serve(config, mode, options);
}
