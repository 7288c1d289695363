import { useCases } from '@emend/core';
import { ANYONE, judge, named, repair, report, startJob } from '../acts';
import { settle } from '../settle';
import type { Stage } from '../stage';

/** People in every place, with reports at each stage from new to validated. */
export async function reportErrors(stage: Stage): Promise<void> {
  const { ada, dan, elif, cleo, pia, vera, tom, customers } = stage;
  await startJob(stage, 'Keep customers up to date', {
    cells: [customers.select()],
    detectors: [named(dan), named(elif)],
    repairers: [ANYONE],
    validators: [ANYONE],
  });
  const [cities, countries, emails, terms] = ['City', 'Country', 'Email', 'Payment terms'].map((title) =>
    customers.errors(title),
  );
  const falseAlarm = customers.column('Customer')[6];
  for (const cell of cities.slice(0, 4)) await report(dan, cell, 'A parcel came back from this address.');
  for (const cell of emails.slice(0, 3))
    await report(dan, cell, 'This does not look like the other addresses.');
  await report(dan, falseAlarm, 'Have they not changed their name?');
  for (const cell of countries.slice(0, 3)) await report(elif, cell, 'The country must be that of the city.');
  for (const cell of terms.slice(0, 2)) await report(elif, cell, 'Terms are written as a number of days.');
  await settle(ada);

  for (const cell of [...cities.slice(0, 3), countries[0]]) await repair(cleo, cell);
  await repair(cleo, countries[1], countries[1].truth.slice(0, 2).toUpperCase());
  for (const cell of [...emails.slice(0, 2), falseAlarm]) await repair(pia, cell);
  await settle(ada);

  for (const cell of [...cities.slice(0, 2), countries[0]]) await judge(vera, cell);
  await judge(vera, countries[1], 'We write the country’s name in full.');
  for (const cell of [emails[0], falseAlarm]) await judge(tom, cell);
  const { tableId, columnId, row } = cities[3];
  await useCases.addComment(cleo, {
    tableId,
    on: { columnId, row },
    text: 'I have asked the courier which city it is.',
  });
}
