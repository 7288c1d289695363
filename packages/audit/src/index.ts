export type { Action, PackedStep } from './format';
export { Mismatch } from './mismatch';
export { type Decision, type LoadedFile, Replay } from './replay';
export { verifyPack } from './verify-pack';
export { hashPack, type PackContents, writePack } from './write-pack';
