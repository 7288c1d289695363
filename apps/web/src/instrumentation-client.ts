import { config } from 'zod/v4/core';

// Zod would try whether it may compile code, which the pages' security policy forbids and reports.
config({ jitless: true });
