import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** A process that this test started, and that only this test may end. */
export class Child {
  private readonly process: ChildProcess;
  private readonly exited: Promise<unknown>;
  private readonly logFile: string;
  private isEndExpected = false;

  constructor(
    readonly name: string,
    [command, ...args]: string[],
    folder: string,
    env: Record<string, string | undefined>,
    onDeath: (error: Error) => void,
  ) {
    this.logFile = join(folder, `${name}.log`);
    const log = openSync(this.logFile, 'a');
    this.process = spawn(command, args, {
      cwd: folder,
      env: { PATH: process.env.PATH, ...env },
      stdio: ['ignore', log, log],
    });
    closeSync(log);
    this.exited = once(this.process, 'exit').then(([code, signal]) => {
      if (!this.isEndExpected) onDeath(new Error(`${name} ended by itself (${signal ?? code}).`));
    }, onDeath);
  }

  get hasEnded(): boolean {
    return this.process.exitCode !== null || this.process.signalCode !== null;
  }

  expectEnd(): void {
    this.isEndExpected = true;
  }

  readLog(): Promise<string> {
    return readFile(this.logFile, 'utf8');
  }

  freeze(): void {
    this.process.kill('SIGSTOP');
  }

  thaw(): void {
    this.process.kill('SIGCONT');
  }

  async kill(): Promise<void> {
    this.expectEnd();
    this.process.kill('SIGKILL');
    await this.exited;
  }
}
