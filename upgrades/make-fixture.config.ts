import { defineConfig } from 'vitest/config';
import tests from '../vitest.config.ts';

const [postgres] = tests.test.projects.filter(({ test }) => test.name === 'postgres');

export default defineConfig({
  ...postgres,
  test: { ...postgres.test, include: ['upgrades/make-fixture.ts'] },
});
