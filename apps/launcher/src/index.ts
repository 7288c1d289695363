export { stopSignal } from './bootstrap/stop-signal.js';
export { BadSettings, readConfig } from './config';
export { built } from './modes';
export { serve } from './serve';
export { work } from './work';
