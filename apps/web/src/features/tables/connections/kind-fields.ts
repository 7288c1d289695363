import type { Connection } from '@emend/connectors/schema';

interface KindField {
  name: string;
  label: string;
  hint?: string;
  required?: boolean;
  placeholder?: string;
  /** It takes a line to itself. */
  isWide?: boolean;
}

const database = (port: string): KindField[] => [
  { name: 'host', label: 'Host', required: true },
  { name: 'port', label: 'Port', placeholder: port },
  { name: 'database', label: 'Database', required: true },
  { name: 'user', label: 'User', required: true },
  { name: 'password', label: 'Password' },
];

/** The one-line settings of each kind, as `connectionSchema` names them. */
export const KIND_FIELDS: Record<Connection['kind'], KindField[]> = {
  postgres: database('5432'),
  mysql: database('3306'),
  s3: [
    { name: 'endpoint', label: 'Endpoint', hint: 'Leave it blank for Amazon S3.' },
    { name: 'region', label: 'Region', placeholder: 'us-east-1' },
    { name: 'bucket', label: 'Bucket', required: true },
    { name: 'folder', label: 'Folder', hint: 'Optional: nothing outside it is read or written.' },
    { name: 'accessKeyId', label: 'Access key ID' },
    { name: 'secretAccessKey', label: 'Secret access key' },
    { name: 'sessionToken', label: 'Session token', hint: 'Only for temporary keys.', isWide: true },
  ],
  https: [
    { name: 'url', label: 'Address', required: true, placeholder: 'https://', isWide: true },
    { name: 'headerName', label: 'Header', placeholder: 'Authorization' },
    { name: 'headerValue', label: 'Header’s value', hint: 'Optional: a token, kept secret.' },
  ],
};
