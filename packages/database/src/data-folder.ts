import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { lock } from 'proper-lockfile';

/** npm runs `npm start` in the checkout. An installed package's own folder would go with the next update. */
export const defaultDataFolder = resolve('.emend');

/** A running launcher renews its lock every second, so one that a killed launcher left lapses within the retries. */
const LOCK_TIMING = { update: 1000, stale: 5000, retries: { retries: 14, factor: 1, minTimeout: 500 } };

/** Creates the folder if need be, and keeps other launchers out until the returned function is called. */
export async function claimDataFolder(folder: string, onLost: (error: Error) => void) {
  let held = true;
  const onCompromised = () => {
    held = false;
    onLost(new Error(`The data folder ${folder} was removed, or taken over by another Emend.`));
  };
  try {
    const isNew = await mkdir(folder, { recursive: true, mode: 0o700 });
    // By default it is in the current folder, which may be someone's repository.
    if (isNew) await writeFile(join(folder, '.gitignore'), '*\n');
    const release = await lock(folder, { ...LOCK_TIMING, lockfilePath: join(folder, 'lock'), onCompromised });
    return async () => {
      if (held) await release();
    };
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    throw new Error(
      code === 'ELOCKED'
        ? `Emend is already running on the data folder ${folder}. Stop it, or set EMEND_DATA_DIR to another.`
        : `Cannot use ${folder} as the data folder (${message}). Set EMEND_DATA_DIR to one that you can write.`,
      { cause },
    );
  }
}
