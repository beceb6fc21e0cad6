export function primitiveOf(node: Record<string, any>): 0 | 2 | 3 | 4 | 1;
/** One geometry with its materials, drawn at each instance of one level. */
export class Part {
    /**
     * @param {Appearance} appearance
     * @param {PartOptions} options
     */
    constructor(appearance: Appearance, { level, kind, only, pickable, tint, built, node, pose }: PartOptions);
    appearance: Appearance;
    level: number;
    kind: number | undefined;
    only: "camera" | "shadow" | undefined;
    pickable: boolean;
    tint: string[] | undefined;
    built: boolean;
    node: Mesh<BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[], import("three").Object3DEventMap> | undefined;
    pose: Pose | undefined;
    watcher: GeometryWatcher;
    /** Catches up with the caller's geometry, which may be another than before. */
    follow(): number;
    /** @returns {import('../shading/language.js').Impostor | undefined} */
    // @ts-ignore
    get impostor(): import("../shading/language.js").Impostor | undefined;
    /** @param {Material} material */
    isTinted(material: Material): boolean;
    /** The layers of a model's mesh that has left the default, as a collider often has; or any given. */
    // @ts-ignore
    get ownLayers(): import("three").Layers | undefined;
    /**
     * In the space of an instance.
     * @returns {Box3}
     */
    // @ts-ignore
    get box(): Box3;
}
/**
 * What a part looks like. It is read again for each frame, so the caller may change it at any time.
 * For a model's part it is the mesh itself. With `neverCasts` it casts no shadow, though its model does.
 */
export type Appearance = {
    geometry: BufferGeometry;
    material: Material | Material[];
} & Partial<Mesh> & Record<string, any>;
export type PartOptions = {
    level: number;
    /**
     * if it is only for the instances of one kind
     */
    kind?: number | undefined;
    /**
     * if it is only for one sort of pass
     */
    only?: "camera" | "shadow" | undefined;
    /**
     * whether rays meet it; by default, at level 0
     */
    pickable?: boolean | undefined;
    /**
     * if the instance's colour applies only to its materials of these names
     */
    tint?: string[] | undefined;
    /**
     * whether its model's levels are from `buildLevels`
     */
    built?: boolean | undefined;
    /**
     * the mesh of a model that it stands for
     */
    node?: Mesh<BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[], import("three").Object3DEventMap> | undefined;
    /**
     * where that is in its model, unless it is at the origin
     */
    pose?: Pose | undefined;
};
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import type { Mesh } from 'three';
import type { Pose } from '../animation/pose.js';
import { GeometryWatcher } from './geometry-watcher.js';
import type { Box3 } from 'three';
