/** Starts browsers and servers on loopback. */
import { execFileSync } from 'node:child_process';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Chromium's flags for WebGPU in software, which can then also draw to a canvas. */
export const WITH_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
  '--use-webgpu-adapter=swiftshader',
];

/**
 * For each window, Chromium would load pages for its own toolbar, which nobody sees and which take over
 * a second of CPU. The flag replaces Playwright's own, so the second list repeats what that turns off.
 */
const DISABLED_FEATURES = [
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton',
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch',
];

function locate(variable, name) {
  const program = process.env[variable] || name;
  return execFileSync('sh', ['-c', 'command -v "$0"', program], { encoding: 'utf8' }).trim();
}

export async function launchChromium(args = []) {
  const { chromium } = await import('playwright-core');
  return chromium.launch({
    executablePath: locate('CHROMIUM', 'chromium'),
    args: [`--disable-features=${DISABLED_FEATURES}`, ...args],
  });
}

export async function launchFirefox() {
  const { launch } = await import('puppeteer-core');
  return launch({ browser: 'firefox', executablePath: locate('FIREFOX', 'firefox-esr') });
}

/** Serves a folder, and `files`: texts by path, which come first. */
export async function serve(folder, files = {}, headers = {}) {
  const fromDisk = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    for (const name in headers) response.setHeader(name, headers[name]);
    if (request.url === '/favicon.ico') return response.writeHead(204).end();
    if (!(request.url in files)) return fromDisk(request, response);
    const type = request.url.endsWith('.js') ? 'text/javascript' : 'text/html';
    response.writeHead(200, { 'content-type': `${type}; charset=utf-8` }).end(files[request.url]);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => [server.close(), server.closeAllConnections()];
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}
