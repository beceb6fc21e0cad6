/** @type {Record<string, number>} */
const UNITS = { '': 1, k: 1e3, m: 1e6 };
/** Either mark, before each group of three digits. Counts are whole, so "1.000" is a thousand. */
const GROUPED = /^\d{1,3}([.,]\d{3})+$/;

/**
 * Reads a whole number as people write one: "2,500", "2.500", "2 500", "2.5k" or "1M". Otherwise NaN.
 * @param {string} text
 */
export function parseCount(text) {
  const [, digits, unit] = text.replace(/[\s_'’]/g, '').match(/^(.+?)([km]?)$/i) ?? [];
  if (!digits) return NaN;
  const plain =
    !unit && GROUPED.test(digits) ? digits.replace(/[.,]/g, '') : digits.replace(',', '.');
  return Math.round(Number(plain) * UNITS[unit.toLowerCase()]);
}

/** What `?count=` in the address asks for, or NaN. */
export const askedCount = () => parseCount(new URLSearchParams(location.search).get('count') ?? '');
