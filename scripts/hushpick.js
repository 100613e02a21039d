// The command line in a checkout: brings up to date only what the command uses, then runs it.
import { runStep } from './steps.js';

const args = process.argv.slice(2);
const [command = 'serve'] = args;

if (args.includes('--help') || command === 'build') runStep('cli');
else if (command === 'serve' || command === 'site' || command.startsWith('-')) runStep('app');
else runStep(args.includes('--catalog') ? 'cli' : 'starter');

await import(new URL('../dist/cli/hushpick.js', import.meta.url).href);
