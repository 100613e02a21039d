import { runStep } from './steps.js';

for (const step of process.argv.slice(2)) runStep(step);
