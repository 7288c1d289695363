export { type Completion, callAt, completionsAt, type FunctionHelp, helpOf } from './assist';
export { formulaColumns, renameInFormula } from './columns';
export { compileFormula } from './compile';
export { FormulaError } from './errors';
export { columnReference } from './syntax/tree';
