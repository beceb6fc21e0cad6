/** Notices what a caller gave that would otherwise be dropped in silence. None of it throws. */
import { checkRecord } from './check.js';
import { warnOnce } from './warn.js';

/**
 * Whether these are the arguments that `forEach`, `map` or an event gives to a callback.
 * @param {ArrayLike<any>} args
 */
function areCallbackArguments(args) {
  if (args.length !== 3) return args.length === 1 && Boolean(args[0]?.preventDefault);
  const [item, key, collection] = Array.from(args);
  return (
    typeof collection?.forEach === 'function' && (collection.has?.(key) ?? collection[key] === item)
  );
}

/**
 * Warns if a call was given more arguments than it takes. On a hot path, compare
 * `arguments.length` first, so that the engine need not make the object.
 * @param {string} method
 * @param {ArrayLike<unknown>} args the call's `arguments`
 * @param {number} count how many it takes
 */
export function warnOfSurplus(method, args, count) {
  for (let k = count; k < args.length; k++) {
    if (args[k] === undefined || areCallbackArguments(args)) continue;
    return warnOnce(`${method}: argument ${k + 1} is ignored, since it takes ${count || 'none'}`);
  }
}

/**
 * Warns if an object has been given a property that only looks like a setting.
 * @param {string} className
 * @param {object} object
 * @param {string[]} names
 * @param {string} taker the call that does take them
 */
export function warnOfAssigned(className, object, names, taker) {
  for (const name of names) {
    if (Object.hasOwn(object, name))
      warnOnce(`${className}.${name}: assigning it does nothing; give it to ${taker}`);
  }
}

/**
 * Runs the check of an argument that an earlier release ignored, and so may not throw for. If the
 * check fails, its error becomes a warning and the result is undefined.
 * @template T
 * @param {ArrayLike<unknown>} args the call's `arguments`
 * @param {() => T} check
 */
export function checkLeniently(args, check) {
  try {
    return check();
  } catch (error) {
    const [complaint] = /** @type {Error} */ (error).message.split(', got ');
    if (!areCallbackArguments(args)) warnOnce(`${complaint}; what was given is ignored`);
  }
}

/**
 * The checked value of the only option of a call that an earlier release gave no options.
 * @template T
 * @param {string} method
 * @param {ArrayLike<any>} args the call's `arguments`
 * @param {any} options
 * @param {string} key
 * @param {(method: string, key: string, value: unknown) => T} check
 */
export function lenientOption(method, args, options, key, check) {
  if (options == null) return undefined;
  checkLeniently(args, () => checkRecord(method, 'options', options, [key]));
  const value = options[key];
  return value === undefined ? value : checkLeniently(args, () => check(method, key, value));
}
