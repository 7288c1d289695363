export * from './count-values';
export * from './dictionary';
export * from './histogram';
export { inTurns, takeTurns } from './in-turns';
export { Mask } from './mask';
export { measure, plainRuler, type Ruler, SCALES } from './measure';
export * from './search';
export { testValues } from './select-rows';
export * from './sort-rows';
