/** For `node --import`: puts the build named by CORE_MODULE in place of the committed one. */
import { register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) register(import.meta.url);

const COMMITTED = new URL('../../web/generated/wasm.js', import.meta.url).href;

export async function resolve(specifier, context, next) {
  const resolved = await next(specifier, context);
  if (resolved.url !== COMMITTED) return resolved;
  return next(pathToFileURL(process.env.CORE_MODULE).href, context);
}
