// The paper's Figure 1 is not in its text, so this table is a reconstruction that fits its prose.

export const EMPLOYEES = [
  ['Name', 'Sal', 'BID'],
  ['Ana Ruiz', '61000', 'B1'],
  ['Tom Beck', '54000', 'B2'],
  ['Lee Parker', '4800', 'B3'],
  ['Mia Chen', '72000', 'B4'],
  ['Raj Nair', '58000', 'B5'],
  ['Lee Parker', '', 'B3'],
];
