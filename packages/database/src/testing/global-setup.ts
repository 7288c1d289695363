import type { TestProject } from 'vitest/node';
import { databaseUrl, withConnection } from '../connect';
import { migrate } from '../migrate';
import { startThrowawayPostgres } from '../throwaway-postgres';

declare module 'vitest' {
  interface ProvidedContext {
    postgres: { url: string; template: string };
  }
}

/** Starts one server for the whole test run, and migrates a template for the tests to copy. */
export default async function setup(project: TestProject) {
  const template = 'migrated';
  const { url, stop } = await startThrowawayPostgres();
  try {
    await withConnection(url, (client) => client.query(`CREATE DATABASE ${template}`));
    await migrate(databaseUrl(url, template));
  } catch (error) {
    await stop();
    throw error;
  }
  project.provide('postgres', { url, template });
  return stop;
}
