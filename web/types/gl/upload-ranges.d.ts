/**
 * What to upload to bring a copy of `source` up to date, as `start, length` pairs in floats.
 * @param {Source} source
 * @param {number} version of the copy
 * @param {number} stride in floats
 */
export function uploadRanges(source: Source, version: number, stride: number): number[];
import type { Source } from '../core/source.js';
