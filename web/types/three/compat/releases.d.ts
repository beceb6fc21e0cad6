export function warnOfUntestedRelease(): void;
/** Whether all InstancedMeshes of one geometry and program may share a vertex array. */
export const SHARES_VERTEX_ARRAYS: boolean;
export const TOO_OLD_FOR_WEBGPU: boolean;
/**
 * Without `intersectsFrustum`, a renderer tests an object by reading its `boundingSphere`, and the
 * object never sees the frustum. So its draws must be tested in its place.
 */
export const HAS_FRUSTUM_HOOK: boolean;
export function sphereOutsideAll(): Sphere;
import { Sphere } from 'three';
