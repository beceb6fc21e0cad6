/** Drives WebKitGTK through WebDriver, with just as much of Playwright's page as the suites use. */
import { spawn } from 'node:child_process';
import { Builder } from 'selenium-webdriver';
import { waitForServer } from 'selenium-webdriver/http/util.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';

/** WebDriver has no console events, so the page keeps its own list. */
const KEEP_MESSAGES = `
  window.messages = [];
  for (const type of ['log', 'warn', 'error']) console[type] = (...parts) => messages.push([type, parts.join(' ')]);
  addEventListener('error', ({ message }) => console.error(message));`;

export async function launchWebkit() {
  const port = await findFreePort('127.0.0.1');
  const url = `http://127.0.0.1:${port}`;
  const server = spawn(process.env.WEBKIT_DRIVER || 'WebKitWebDriver', [`--port=${port}`], {
    stdio: 'ignore',
  });
  process.on('exit', () => server.kill());
  await waitForServer(url, 30_000);
  const driver = await new Builder()
    .usingServer(url)
    .withCapabilities({ browserName: 'MiniBrowser' })
    .build();
  await driver.manage().setTimeouts({ script: 200_000 });

  const listeners = {};
  const page = {
    on: (event, listener) => (listeners[event] = listener),
    async goto(address) {
      await driver.get(address);
      await driver.executeScript(KEEP_MESSAGES);
    },
    async evaluate(expression) {
      const { json, error, messages } = await driver.executeAsyncScript(`
        const done = (outcome) => arguments[0]({ ...outcome, messages: messages.splice(0) });
        Promise.resolve(${expression}).then(
          (value) => done({ json: JSON.stringify([value], (_, each) => (each === Infinity ? Number.MAX_VALUE : each)) }),
          (error) => done({ error: error + '\\n' + error.stack }));`);
      for (const [type, text] of messages)
        listeners.console?.({ type: () => type, text: () => text });
      if (error) throw new Error(error);
      return JSON.parse(json, (_, each) => (each === Number.MAX_VALUE ? Infinity : each))[0];
    },
  };
  return { newPage: () => page, close: () => driver.quit().finally(() => server.kill()) };
}
