import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readConfig } from './config';
import { asDemo, demoConfig } from './demo';
import { scratchFolder } from './testing/scratch';

test('the demo takes nothing from a real installation, and stays on loopback', () => {
  const real = {
    EMEND_HOST: '0.0.0.0',
    EMEND_URL: 'https://emend.example.com',
    EMEND_DATA_DIR: '/srv/emend',
    EMEND_SECRET: 's'.repeat(32),
    DATABASE_URL: 'postgresql://db.example.com/emend',
    REDIS_URL: 'redis://redis.example.com',
    EMEND_SMTP_URL: 'smtp://mail.example.com',
  };
  const config = demoConfig({ ...real, PORT: '8080' });
  expect(config).toMatchObject({ host: '127.0.0.1', url: 'http://127.0.0.1:8080' });
  for (const value of Object.values(real)) expect(JSON.stringify(config)).not.toContain(value);
  expect(config.dataFolder).not.toBe(readConfig({}, '/').dataFolder);
});

test('nothing else is a demo, whatever its environment says', () => {
  const { EMEND_DEMO_PASSWORD } = demoConfig({}).env;
  expect(EMEND_DEMO_PASSWORD).toBeTruthy();
  expect(readConfig({ EMEND_DEMO_PASSWORD }, '/').env.EMEND_DEMO_PASSWORD).toBeUndefined();
});

test('seeding that was cut short starts afresh, and once it has finished the data is kept', async () => {
  const folder = await scratchFolder();
  const database = join(folder, 'postgres');
  const seed = vi.fn().mockRejectedValueOnce(new Error('Cut short'));
  const demo = asDemo({ nodeEnv: 'production', prepare: async () => {}, programs: vi.fn() }, folder, seed);
  const { signal } = new AbortController();
  async function start() {
    await demo.prepare(signal, () => {});
    const isKept = existsSync(database);
    await mkdir(database, { recursive: true });
    await demo.fill({}, signal, () => {});
    return isKept;
  }
  await expect(start()).rejects.toThrow('Cut short');
  expect([await start(), await start()]).toEqual([false, true]);
  expect(seed).toHaveBeenCalledTimes(2);
});
