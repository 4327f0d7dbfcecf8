// After a change to tables.ts: npm run migration
export default {
  dialect: 'sqlite',
  casing: 'snake_case',
  schema: 'apps/daemon/src/db/tables.ts',
  out: 'apps/daemon/migrations',
};
