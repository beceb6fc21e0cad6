/** @import { Source } from '../core/source.js' */

/** A call to write to a buffer costs about as much as this many bytes. */
export const BUFFER_CALL_COST = 4096;

/**
 * What to upload to bring a copy of `source` up to date, as `start, length` pairs in floats.
 * @param {Source} source
 * @param {number} version of the copy
 * @param {number} stride in floats
 * @param {number} [callCost] in bytes; a smaller gap between two ranges is sent too
 */
export function uploadRanges(source, version, stride, callCost = BUFFER_CALL_COST) {
  const changes = source.changesSince(version);
  const ranges = [];
  for (let i = 0, end = 0; i < changes.length; i += 2) {
    const start = changes[i] * stride;
    if (!i || (start - end) * 4 > callCost) ranges.push(start, 0);
    end = start + changes[i + 1] * stride;
    ranges[ranges.length - 1] = end - ranges[ranges.length - 2];
  }
  return ranges;
}

/**
 * Joins ranges across their narrowest gaps, until only so many are left or all gaps are too wide.
 * @param {number[]} ranges `start, length` pairs
 * @param {number} wanted
 * @param {number} widestGap
 */
export function fewerRanges(ranges, wanted, widestGap) {
  const gapBefore = (/** @type {number} */ i) => ranges[i] - ranges[i - 2] - ranges[i - 1];
  const gaps = Float64Array.from({ length: ranges.length / 2 - 1 }, (_, k) => gapBefore(2 * k + 2));
  const joined = Math.min(gaps.sort().at(-wanted) ?? 0, widestGap);
  const fewer = ranges.slice(0, 2);
  for (let i = 2; i < ranges.length; i += 2) {
    if (gapBefore(i) > joined) fewer.push(ranges[i], 0);
    fewer[fewer.length - 1] = ranges[i] + ranges[i + 1] - fewer[fewer.length - 2];
  }
  return fewer;
}
