import { columnTitle, type Factor, type Table } from '@emend/table';

export const dependencyFactor = ({ header }: Table, determinant: number, dependent: number): Factor => ({
  role: 'rule',
  key: `dependency:${determinant}>${dependent}`,
  name: `${columnTitle(header, determinant)} → ${columnTitle(header, dependent)}`,
});

export const referenceFactor = (name: string): Factor => ({
  role: 'resource',
  key: `reference:${name}`,
  name,
});
