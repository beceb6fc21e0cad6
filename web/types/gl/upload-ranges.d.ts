/**
 * What to upload to bring a copy of `source` up to date, as `start, length` pairs in floats.
 * @param {Source} source
 * @param {number} version of the copy
 * @param {number} stride in floats
 * @param {number} [callCost] in bytes; a smaller gap between two ranges is sent too
 */
export function uploadRanges(source: Source, version: number, stride: number, callCost?: number): number[];
/** @import { Source } from '../core/source.js' */
/** A call to write to a buffer costs about as much as this many bytes. */
export const BUFFER_CALL_COST: 4096;
import type { Source } from '../core/source.js';
