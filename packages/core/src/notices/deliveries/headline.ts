import { counted, figure } from '@emend/text/words';
import { preview } from '../../plain-words';
import type { Services } from '../../platform/services/services';
import { datasetOf, factsOf, linkTo, type StoredEvent } from './attempt';

/** Users' text on one short line, so that it cannot pass for a line or a header of Emend's. */
export const inLine = (text: string) => preview(text).replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_C}]+/gu, ' ');

export const quoted = (text: string) => `“${inLine(text)}”`;

const WHY_HELD = {
  down: 'its source could not be read',
  empty: 'its source has no rows',
  changed: 'its source has changed a great deal',
};

/** A sentence, and the table's page that says more. */
async function word({ db }: Services, event: StoredEvent, place: string): Promise<[string, string]> {
  switch (event.kind) {
    case 'table.changed':
      return [`${place} has changed, and is at version ${factsOf(event.kind, event).version}`, '/history'];
    case 'table.loaded':
      return [`New data was loaded into ${place}`, '/loads'];
    case 'refresh.done': {
      const { added, changed, removed } = factsOf(event.kind, event);
      const counts = `${counted(added, 'new row')}, ${figure(changed)} changed, ${figure(removed)} removed`;
      return [`${place} was refreshed: ${counts}`, '/loads'];
    }
    case 'cells.reported':
      return [`An error was reported in ${place}`, '/history'];
    case 'release.published': {
      const { name } = await db.release.findUniqueOrThrow({
        where: { id: factsOf(event.kind, event).releaseId },
      });
      return [`${place} has a new release, ${quoted(name)}`, '/releases'];
    }
    case 'run.failed':
      return [datasetOf(event) ? `A run failed in ${place}` : 'An import failed', '/runs'];
    case 'load.held':
      return [`A load of ${place} is held, as ${WHY_HELD[factsOf(event.kind, event).reason]}`, '/loads'];
    case 'writeback.done': {
      const { writtenCount, conflictCount, isRevert } = factsOf(event.kind, event);
      const counts = `${counted(writtenCount, 'change')} and ${counted(conflictCount, 'conflict')}`;
      return [
        `A write-back of ${place} ${isRevert ? 'was reverted' : 'is done'}, with ${counts}`,
        '/releases',
      ];
    }
    case 'writeback.failed':
      return [`A write-back of ${place} failed`, '/releases'];
    case 'webhook.tested':
      return [`This is a test from ${place}`, ''];
    default:
      throw new Error('This kind of event has no headline');
  }
}

/** What anyone in the dataset may be told of an event. It names no column, and quotes no cell. */
export async function headlineOf(services: Services, event: StoredEvent) {
  const [{ table }, dataset] = [event, datasetOf(event)];
  const names = new Set([dataset?.name ?? [], table?.name ?? []].flat());
  const [text, page] = await word(services, event, quoted([...names].join(' / ')));
  const path = table ? `/tables/${table.id}${page}` : `/datasets/${dataset?.id ?? ''}`;
  return { text, link: linkTo(services, event.path ?? path) };
}
