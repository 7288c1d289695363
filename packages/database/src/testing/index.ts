export { startThrowawayPostgres } from '../throwaway-postgres';
export { createTestDatabase } from './test-database';
