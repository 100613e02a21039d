import { expect } from '@playwright/test';
import { spawn } from 'node:child_process';
import { startLocalServer } from '../../browser/support/local-server.ts';
import { TIMEOUT_MS } from '../../browser/support/timeout.ts';
import { requireProgram, type BrowserDriver } from './driver.ts';

const INSTALL_HINT = 'On Debian or Ubuntu: apt-get install webkit2gtk-driver xvfb xauth';

/** Starts WebKitGTK on a virtual display, controlled through WebDriver. */
export async function startWebKit(): Promise<BrowserDriver> {
  const portReservation = await startLocalServer(() => undefined);
  await portReservation.stop();
  const command = [
    '-a',
    requireProgram(['WebKitWebDriver'], INSTALL_HINT),
    `--port=${new URL(portReservation.origin).port}`,
  ];
  // A separate process group, so that the display, the driver and the browser terminate together.
  const processGroup = spawn(requireProgram(['xvfb-run'], INSTALL_HINT), command, { detached: true, stdio: 'ignore' });
  const killProcessGroup = () => process.kill(-processGroup.pid!);

  async function sendCommand(path: string, body?: object) {
    const response = await fetch(portReservation.origin + path, body && { method: 'POST', body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit, ${path}: ${value.error}. ${value.message}`);
    return value;
  }

  let sessionPath: string;
  try {
    await expect(() => sendCommand('/status')).toPass({ timeout: TIMEOUT_MS });
    const capabilities = { alwaysMatch: { timeouts: { script: TIMEOUT_MS } } };
    sessionPath = `/session/${(await sendCommand('/session', { capabilities })).sessionId}`;
  } catch (error) {
    killProcessGroup();
    throw error;
  }

  let currentHandle: string | undefined;
  return {
    async newTab() {
      const handle = currentHandle
        ? (await sendCommand(`${sessionPath}/window/new`, { type: 'window' })).handle
        : await sendCommand(`${sessionPath}/window`);
      const sendTabCommand = async (path: string, body?: object) => {
        if (currentHandle !== handle) await sendCommand(`${sessionPath}/window`, { handle: (currentHandle = handle) });
        return sendCommand(sessionPath + path, body);
      };
      const sendElementCommand = async (path: string, action: string, body: object) => {
        const [id] = Object.values(await sendTabCommand('/element', { using: 'xpath', value: path }));
        return sendTabCommand(`/element/${id}/${action}`, body);
      };
      return {
        goto: (url) => sendTabCommand('/url', { url }),
        evaluate: (task, argument = null) =>
          sendTabCommand('/execute/sync', { script: `return (${task})(arguments[0])`, args: [argument] }),
        click: (path) => sendElementCommand(path, 'click', {}),
        type: (path, text) => sendElementCommand(path, 'value', { text }),
        chooseFiles: (path, files) => sendElementCommand(path, 'value', { text: files.join('\n') }),
        screenshot: async () => Buffer.from(await sendTabCommand('/screenshot'), 'base64'),
      };
    },
    close: async () => killProcessGroup(),
  };
}
