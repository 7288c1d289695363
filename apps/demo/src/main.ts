import { closeServices, servicesFromEnvironment } from '@emend/core';
import { seedDemo } from './seed-demo';

const password = process.env.EMEND_DEMO_PASSWORD;
if (!password) throw new Error('Start the demo with "npm run demo".');
const services = servicesFromEnvironment();
await seedDemo(services, password).finally(() => closeServices(services));
