import { type Command, InvalidArgumentError } from 'commander';
import { Failure } from './failure';
import { openBlob } from './open-blob';
import { counted, printable } from './printable';

const EXAMPLES = `
Examples:
  Check that a pack agrees with itself:
    emend verify pack.zip

  Check that it is the one that was frozen, too:
    emend verify pack.zip --expect FINGERPRINT`;

function fingerprint(text: string): string {
  if (/^[0-9a-f]{64}$/i.test(text.trim())) return text.trim().toLowerCase();
  throw new InvalidArgumentError('It must be the 64 hexadecimal digits on the release’s page.');
}

async function verify(path: string, { expect }: { expect?: string }): Promise<void> {
  // Loaded late, so that the other commands do not wait for it.
  const { Mismatch, verifyPack } = await import('@emend/audit');
  const { release, ...found } = await verifyPack(await openBlob(path), { expect }).catch((error) => {
    throw error instanceof Mismatch
      ? new Failure('file', `${path} does not verify. ${error.message}`)
      : error;
  });
  const lines = [
    `Verified release “${release.name}” of ${release.table}, frozen by ${release.by} at ${release.at}.`,
    `Replayed ${counted(found.changeCount, 'change')} on ${counted(found.fileCount, 'original file')}, which gives the ${counted(release.rowCount, 'released row')} exactly.`,
    `SHA-256 of released.csv: ${found.sha256}`,
    `Fingerprint: ${found.fingerprint}`,
    expect
      ? 'The fingerprint is the one expected.'
      : 'This shows only that the pack agrees with itself. Compare the fingerprint with the release’s page, or pass --expect.',
  ];
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

export function addVerify(program: Command): void {
  program
    .command('verify')
    .description('Replay a release’s audit pack, and name the first thing that does not match.')
    .argument('<pack>', 'the ZIP that was downloaded from the release’s page')
    .option('--expect <fingerprint>', 'the fingerprint that the release’s page shows', fingerprint)
    .addHelpText('after', EXAMPLES)
    .action(verify);
}
