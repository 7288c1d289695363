import type { TestProject } from 'vitest/node';
import { bundleCommand } from './bundle';

declare module 'vitest' {
  interface ProvidedContext {
    bundle: string;
  }
}

/** Bundles the command once for the test run. From source, each start takes a second longer. */
export default async function setup(project: TestProject) {
  const { main, remove } = await bundleCommand();
  project.provide('bundle', main);
  return remove;
}
