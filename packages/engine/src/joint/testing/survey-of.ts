import type { Table } from '@emend/table';
import { findShifts } from '../claims/shifts';
import { findRelations, type Survey } from '../survey';
import { profileValues } from '../values/value-profile';

/** On the calling thread, and with nothing from outside the table: for fitting the prior, and for tests. */
export async function surveyOf(table: Table, id: number): Promise<Survey> {
  const profiles = await Promise.all(table.columns.map((_, column) => profileValues(table, { column })));
  const relations = profiles.map((_, column) => findRelations(table, { column, profiles }));
  return { id, profiles, relations, shifts: findShifts(table, { profiles }) };
}
