import { useCases } from '@emend/core';
import { dependency, writeRule } from '@emend/core/testing';
import { DEPOT, TOWN } from './tables';

/** One of each kind, and a dispute with each outcome. Gives the id of the look-up. */
export async function writeRules({ expert, curator, depots }): Promise<string> {
  const { person, tableId, columnIds } = expert;
  const [parcel, depot, town, weight, fee] = columnIds;
  const as = { type: 'number' };
  const where = [{ column: depot, operator: 'is', value: 'D0' }];
  for (const definition of [
    { kind: 'required', column: town, missingValues: ['N/A'] },
    { kind: 'unique', columns: [parcel] },
    { kind: 'type', column: weight, as: { type: 'integer' } },
    { kind: 'pattern', column: parcel, pattern: 'P\\d{3}' },
    { kind: 'range', column: weight, as, min: { value: '0', exclusive: true }, max: { value: '15' }, where },
    { kind: 'comparison', left: fee, operator: 'less', right: weight, as },
    { kind: 'denial', predicates: [{ left: parcel, operator: 'equal', right: depot, as: { type: 'text' } }] },
    dependency(expert, DEPOT, TOWN),
  ]) {
    await writeRule(expert, definition);
  }

  async function dispute(ruleId: string) {
    const doubt = { ruleId, number: 1, note: 'Too strict', cells: [{ columnId: town, row: 2 }] };
    return { ruleId, ...(await useCases.disputeRule(curator.person, doubt)) };
  }
  const lengths = { kind: 'length', column: town, max: 4 };
  const ruleId = await writeRule(expert, lengths, 'Short towns');
  const [kept, fixed] = [await dispute(ruleId), await dispute(ruleId), await dispute(ruleId)];
  await useCases.answerDispute(person, { ...kept, outcome: 'kept', answer: 'The labels are narrow' });
  await useCases.saveRule(person, {
    tableId,
    definition: { ...lengths, max: 5 },
    basedOn: { ruleId, number: 1 },
  });
  await useCases.answerDispute(person, { ...fixed, outcome: 'fixed' });
  const tooFew = await writeRule(expert, { kind: 'allowedValues', column: town, values: ['Ashby'] });
  await useCases.answerDispute(person, { ...(await dispute(tooFew)), outcome: 'retired' });

  const [keys, agree] = [depot, town].map((column, at) => [{ column, reference: depots.columnIds[at] }]);
  return writeRule(expert, { kind: 'lookup', keys, agree }, 'Known depots');
}
