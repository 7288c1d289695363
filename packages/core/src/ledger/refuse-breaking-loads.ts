import { listed } from '@emend/text/words';
import { Refusal } from '../platform/refusal';
import { liveLoads, partsOf, readLoads } from '../platform/table/loads';
import type { LedgerWriter } from './changeset';

/** A load that appends or updates holds the rows of the one before it, so that one must stay the one before it. */
export async function refuseBreakingLoads({ tx, table }: LedgerWriter, version: number, isRedo: boolean) {
  const loads = await readLoads(tx, table.id);
  const live = liveLoads(loads, table.version);
  async function refuse(versions: number[], words: (names: string) => string): Promise<void> {
    if (versions.length === 0) return;
    const imports = await tx.import.findMany({
      where: { tableId: table.id, version: { in: versions } },
      orderBy: { version: 'desc' },
      select: { version: true, upload: { select: { name: true } } },
    });
    const names = imports.map(({ upload, version }) => `${upload.name} (version ${version})`);
    throw new Refusal('conflict', words(listed(names)));
  }
  const partsBy = (load: (typeof loads)[number]) => partsOf(loads, load).map((part) => part.version);
  const later = live.filter((load) => load.version > version);
  if (!isRedo) {
    const builders = later.filter((load) => partsBy(load).includes(version)).map((load) => load.version);
    return refuse(builders, (names) => `Later files build on this one. First undo ${names}.`);
  }
  const [own] = loads.filter((load) => load.version === version);
  const undone = partsBy(own).filter((part) => part < version && !live.some((load) => load.version === part));
  await refuse(undone, (names) => `This file builds on others that are undone. First redo ${names}.`);
  const inTheWay = live.filter((load) =>
    load.version > version ? partsBy(load)[0] < version : load.version > (own.buildsOn ?? version),
  );
  return refuse(
    inTheWay.map((load) => load.version),
    (names) => `Other files have taken this one’s place. First undo ${names}.`,
  );
}
