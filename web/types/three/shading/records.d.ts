/**
 * The fields of one record, by name. Records lie end to end, so one may start up to three words into
 * a texel. This fetches enough texels for that, and shifts their words down by two and then by one.
 * The compiler drops the fetches of fields that a pass does not use.
 * @param {Language} $
 * @param {number} texture
 * @param {RecordLayout} layout
 * @param {Value} index
 * @returns {Map<string, Value>}
 */
export function readRecord($: Language, texture: number, { stride, attributes }: RecordLayout, index: Value): Map<string, Value>;
import type { Language } from './language.js';
import type { RecordLayout } from './language.js';
import type { Value } from './language.js';
