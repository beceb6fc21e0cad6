/**
 * Reports a mistake that cannot throw, because an earlier release accepted it.
 *
 * @param {string} message Each distinct message is printed once, so leave out values that vary.
 */
export function warnOnce(message: string): void;
