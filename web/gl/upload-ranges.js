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
