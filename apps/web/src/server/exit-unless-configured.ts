import { readMailSettings } from '@emend/core/mail-settings';
import { ZodError } from 'zod';
import { publicUrl } from './origins';
import { readSecret } from './secret';
import { readSignOn } from './sign-on/settings';

function readDatabaseUrl() {
  if (!process.env.DATABASE_URL) throw new Error('DATABASE_URL is not set');
}

const readMail = () => readMailSettings(process.env.EMEND_SMTP_URL, process.env.EMEND_MAIL_FROM);

/** Next would outlive an error thrown as it starts, and answer every request with 500. */
export function exitUnlessConfigured(): void {
  const faults = [readSecret, publicUrl, readDatabaseUrl, readMail, readSignOn].flatMap((read) => {
    try {
      read();
      return [];
    } catch (error) {
      return `${(error instanceof ZodError ? error.issues[0] : (error as Error)).message}.`;
    }
  });
  if (faults.length === 0) return;
  console.error(`The web app cannot start. ${faults.join(' ')} See docs/deployment.md.`);
  process.exit(2);
}
