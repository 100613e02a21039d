import { Command } from 'commander';
import { version } from '../../package.json';
import { getErrorMessage } from '../util/errors.ts';
import { registerBuildCommand } from './commands/build.ts';
import { registerDownloadCommand } from './commands/download.ts';
import { registerEmbedCommand } from './commands/embed.ts';
import { registerEvaluateCommand } from './commands/evaluate.ts';
import { registerFindCommand } from './commands/find.ts';
import { registerImportCommand } from './commands/import.ts';
import { registerPredictCommand } from './commands/predict.ts';
import { registerRecommendCommand } from './commands/recommend.ts';
import { registerServeCommand } from './commands/serve.ts';
import { registerSiteCommand } from './commands/site.ts';
import { printNotice } from './print.ts';

const program = new Command('hushpick')
  .description('Private recommendations for films, books or any table of things.')
  .version(version);

registerBuildCommand(program);
registerDownloadCommand(program);
registerEmbedCommand(program);
registerEvaluateCommand(program);
registerFindCommand(program);
registerImportCommand(program);
registerPredictCommand(program);
registerRecommendCommand(program);
registerServeCommand(program);
registerSiteCommand(program);

// A consumer such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  printNotice(`hushpick: ${getErrorMessage(error)}`);
  process.exit(1);
}
