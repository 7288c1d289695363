export { stopSignal } from './bootstrap/stop-signal.js';
export { BadSettings, type Config, readConfig } from './config';
export { built } from './modes';
export { serve } from './serve';
export { updateDatabase } from './update-database';
export { work } from './work';
