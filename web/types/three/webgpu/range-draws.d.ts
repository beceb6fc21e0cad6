/** @param {any} backend */
export function enableRangeDraws(backend: any): void;
