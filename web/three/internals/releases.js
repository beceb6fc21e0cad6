/**
 * What depends on the release of three.js. Once 0.188 is the oldest, only the warning need stay.
 *
 * Relies on: `REVISION` telling which releases have `intersectsFrustum`.
 */
import { REVISION } from 'three';
import { warnOnce } from '../../base/warn.js';

const RELEASE = parseInt(REVISION);
const NEWEST_TESTED = 188;

export const TOO_OLD_FOR_WEBGPU = RELEASE < 188;

/**
 * Without `intersectsFrustum`, a renderer tests an object by reading its `boundingSphere`, and the
 * object never sees the frustum. So its draws must be tested in its place.
 */
export const HAS_FRUSTUM_HOOK = RELEASE >= 188;

export function warnOfUntestedRelease() {
  if (RELEASE <= NEWEST_TESTED) return;
  warnOnce(
    `three.js 0.${RELEASE} is newer than 0.${NEWEST_TESTED}, the last that was tested; check that instances look right`,
  );
}
