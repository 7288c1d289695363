export { refuseHost } from './address';
export { ConnectorError } from './connector-error';
export { IDENTITY_SQL } from './postgres/identity';
export { send } from './send';
