import { type Connector, ConnectorError, connectorFor } from '@emend/connectors';
import { IDENTITY_SQL } from '@emend/connectors/guard';
import type { Connection as Settings } from '@emend/connectors/schema';
import { authoriseAdmin, authoriseDataset } from '../../access/authorise';
import type { Connection, Run } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import type { SignedInContext } from '../../platform/use-case';
import { findConnection } from './settings';

/** What went wrong at the other end, in words for a person. */
export class SourceRefusal extends Refusal {
  constructor(readonly failure: ConnectorError) {
    super('invalid', failure.message);
  }
}

/** The one way out to a connection. Whatever `work` leaves open is closed. */
export async function reach<Result>(
  { db }: Services,
  settings: Settings,
  work: (connector: Connector) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const [{ identity }] = await db.$queryRawUnsafe<{ identity: string }[]>(IDENTITY_SQL);
  const end = new AbortController();
  const signals = signal ? [signal, end.signal] : [end.signal];
  try {
    return await work(
      await connectorFor(settings, { ownDatabase: identity, signal: AbortSignal.any(signals) }),
    );
  } catch (error) {
    throw error instanceof ConnectorError ? new SourceRefusal(error) : error;
  } finally {
    end.abort();
  }
}

/** A connection that has been removed has no id. */
export async function findGranted(
  { db }: Services,
  datasetId: string,
  connectionId: string | null,
  access: 'read' | 'write',
): Promise<Connection> {
  const grant =
    connectionId &&
    (await db.connectionGrant.findUnique({
      where: { connectionId_datasetId: { connectionId, datasetId } },
      include: { connection: true },
    }));
  if (grant && (access === 'read' || grant.canWrite)) return grant.connection;
  throw new Refusal(
    'forbidden',
    `This dataset may not ${access} through that connection. An admin of the installation can grant it, in Connections.`,
  );
}

/** For whoever may add a table to the dataset, or without one, a dataset. */
export async function authoriseImport(
  context: SignedInContext,
  datasetId: string | undefined,
): Promise<void> {
  if (datasetId) await authoriseDataset(context, datasetId, 'manage');
  else authoriseAdmin(context, 'add a dataset');
}

export async function authoriseReading(
  context: SignedInContext,
  datasetId: string | undefined,
  connectionId: string,
): Promise<Connection> {
  await authoriseImport(context, datasetId);
  return datasetId
    ? findGranted(context, datasetId, connectionId, 'read')
    : findConnection(context, connectionId);
}

/** A run reaches outside Emend only with the rights that its requester has when it starts. */
export async function asRequester(services: Services, { requesterId }: Run): Promise<SignedInContext> {
  const { id, name, isAdmin, deactivatedAt } = await services.db.user.findUniqueOrThrow({
    where: { id: requesterId },
  });
  if (deactivatedAt) throw new Refusal('forbidden', `${name} asked for this, and has been deactivated.`);
  return { ...services, actor: { id, name, isAdmin } };
}
