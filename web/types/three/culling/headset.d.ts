/**
 * The camera that levels go by: the first of this render, if the one given is its other eye.
 * @param {{info: {render: {frame: number}}}} renderer
 * @param {Camera & {cameras?: Camera[], viewport?: unknown}} camera
 */
export function eyeOf(renderer: {
    info: {
        render: {
            frame: number;
        };
    };
}, camera: Camera & {
    cameras?: Camera[];
    viewport?: unknown;
}): Camera;
export function areEyesOfOneHead(one: Camera, other: Camera): boolean;
import type { Camera } from 'three';
