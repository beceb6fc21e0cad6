/**
 * For an object that has no one geometry. Whatever tries to read its vertices is told so.
 * @param {string} name of its class
 */
export function unreadableGeometry(name: string): BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>;
import { BufferGeometry } from 'three';
