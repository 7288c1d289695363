import { columnTitle, type Factor, type Table } from '@emend/table';

export const dependencyFactor = (
  { header }: Table,
  determinants: readonly number[],
  dependent: number,
): Factor => ({
  role: 'rule',
  key: `dependency:${determinants.toSorted((a, b) => a - b)}>${dependent}`,
  name: `${determinants.map((column) => columnTitle(header, column)).join(', ')} → ${columnTitle(header, dependent)}`,
});

export const referenceFactor = (name: string): Factor => ({
  role: 'resource',
  key: `reference:${name}`,
  name,
});
