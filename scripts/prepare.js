// Run by npm after `npm ci`, before `npm pack`, and when Hushpick is installed from a git URL.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { runStep } from './steps.js';

runStep('app');

// For `npm install --global GIT_URL`, npm 11 (bundled with Node 26) symlinks its temporary clone as the installed
// package, extracts the tarball through that symlink and deletes the clone, which leaves nothing installed. Replacing
// the symlink with a directory prevents this. npm 12 creates no such symlink.
const cloneDirectory = realpathSync('.');
const prefix = process.env.npm_config_global_prefix ?? '';
const installPath = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/hushpick');
if (cloneDirectory.includes('_cacache') && existsSync(installPath) && realpathSync(installPath) === cloneDirectory) {
  unlinkSync(installPath);
  mkdirSync(installPath);
}
