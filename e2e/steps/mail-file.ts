/** Where the browser tests' mail server writes each mail that it takes, as a line of JSON. */
export const MAIL_FILE = 'test-results/mail.jsonl';
