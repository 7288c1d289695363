import { connectionSchema, KINDS, placeOf, type Connection as Settings } from '@emend/connectors/schema';
import { z } from 'zod';
import type { Connection } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { field } from '../../platform/use-case';

/** With blanks for its secrets. */
export const plainSettings = ({ settings }: Connection): Settings => connectionSchema.parse(settings);

export function describeConnection(connection: Connection) {
  const settings = plainSettings(connection);
  return { id: connection.id, name: connection.name, kind: settings.kind, place: placeOf(settings) };
}

function openSecrets({ vault }: Services, { name, secrets }: Connection): Record<string, string> {
  return secrets ? JSON.parse(vault.open(secrets, `The secret of the connection “${name}”`)) : {};
}

export const openSettings = (services: Services, connection: Connection): Settings => ({
  ...plainSettings(connection),
  ...openSecrets(services, connection),
});

export function sealSettings({ vault }: Services, settings: Settings) {
  const names: readonly string[] = KINDS[settings.kind].secrets;
  const fields = Object.entries(settings).filter(([, value]) => value !== undefined);
  const secrets = fields.filter(([name, value]) => names.includes(name) && value !== '');
  return {
    settings: Object.fromEntries(fields.filter(([name]) => !names.includes(name))),
    secrets: secrets.length > 0 ? vault.seal(JSON.stringify(Object.fromEntries(secrets))) : '',
  };
}

export async function findConnection({ db }: Services, id: string): Promise<Connection> {
  const connection = await db.connection.findUnique({ where: { id } });
  if (!connection) throw new Refusal('notFound', 'There is no such connection.');
  return connection;
}

/** The fields of a form lie side by side, so that a refusal can name one. */
export const formSchema = z.intersection(
  z.object({ connectionId: field.id.optional(), keepsSecrets: z.boolean().default(false) }),
  connectionSchema,
);

/** The stored secrets go only to where they were typed for. */
export async function settingsOfForm(
  services: Services,
  { connectionId, keepsSecrets, ...form }: z.output<typeof formSchema>,
): Promise<Settings> {
  const settings = connectionSchema.parse(form);
  if (!connectionId) return settings;
  const stored = await findConnection(services, connectionId);
  const [before, after]: Record<string, unknown>[] = [plainSettings(stored), settings];
  if (before.kind !== after.kind) throw new Refusal('invalid', 'A connection keeps its kind. Add another.');
  if (!keepsSecrets || !stored.secrets) return settings;
  const moved = KINDS[settings.kind].destination.find((name) => (before[name] ?? '') !== (after[name] ?? ''));
  if (moved) throw new Refusal('invalid', 'To change this, enter the secret again.', {}, moved);
  return { ...settings, ...openSecrets(services, stored) };
}
