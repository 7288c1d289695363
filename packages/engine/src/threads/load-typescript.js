// For threads that run from source. There, `--import tsx` hooks only `require`, and misses what is imported late.
import { register } from 'tsx/esm/api';

register();
