/// <reference lib="esnext.disposable" />
import * as three from 'three';
import { Object3D, AnimationClip, BufferGeometry, Material, InstancedMesh, Mesh, Camera, Light, Matrix4, Color, Vector4, Box3, Group } from 'three';
import * as ______index_js from './index.js';
import { Occluders, InstanceBuffer, CellGrid } from './index.js';

/**
 * a size is 1 to 4
 */
type AttributeOptions$1 = number | {
    size: number;
    type?: FieldType;
};
type FieldType = "float32" | "uint32";

/**
 * for all kinds, or for each
 */
type LevelStarts$1 = ArrayLike<number> | readonly ArrayLike<number>[];
/**
 * The options of a list that can also be set later. A size is the diameter of an instance's sphere,
 * as a share of the view's height.
 */
type ListSettings$1 = {
    /**
     * ascending distances; level k starts at `lod[k - 1]`
     */
    lod?: LevelStarts$1 | undefined;
    /**
     * or descending sizes; level k starts below `lodSizes[k - 1]`
     */
    lodSizes?: LevelStarts$1 | undefined;
    maxDistance?: number | undefined;
    minSize?: number | undefined;
    /**
     * how far past a threshold an instance keeps its level, as a share of it
     */
    hysteresis?: number | undefined;
    sort?: "none" | "any" | "front-to-back" | "back-to-front" | undefined;
    layerMask?: number | undefined;
};

type Vector = ArrayLike<number> | {
    x: number;
    y: number;
    z: number;
};
/**
 * column-major
 */
type Matrix = ArrayLike<number> | {
    elements: ArrayLike<number>;
};
type Box = {
    min: Vector;
    max: Vector;
};

/**
 * `position` and `matrix` are used again for the next cell.
 */
type TransformCallback = (position: number[], cell: number, matrix: number[]) => Matrix | void;

type CellCallbacks = {
    /**
     * cells with equal keys share a draw
     */
    getKey?: ((cell: number) => unknown) | undefined;
    /**
     *   `[mesh, material]` pairs; none for air
     */
    getMeshesAndMaterial: (cell: number) => ReadonlyArray<readonly any[]>;
    /**
     * a cell between six opaque ones is left out
     */
    isOpaque?: ((cell: number) => boolean) | undefined;
    /**
     * RGB or RGBA
     */
    getColor?: ((cell: number) => ArrayLike<number> | {
        isColor: true;
        r: number;
        g: number;
        b: number;
    }) | undefined;
};

/**
 * `margin` is how far, in world units, a cell's meshes may reach past the cell. `cellAttribute` gives
 * each record the cell's value, as the attribute `cell`.
 */
type ContextOptions$1 = CellCallbacks & {
    getTransform?: TransformCallback;
    margin?: number;
    cellAttribute?: boolean;
};

type AttributeOptions = AttributeOptions$1;
type ContextOptions = ContextOptions$1;
type LevelStarts = LevelStarts$1;
type ListSettings = ListSettings$1;

type ClipEntry = {
    clip: AnimationClip;
    loop?: boolean | undefined;
    /**
     * their times in the clip, by name
     */
    events?: Record<string, number | ArrayLike<number>> | undefined;
    /**
     * the node whose travel along the ground moves the instance instead of the pose
     */
    rootMotion?: string | undefined;
};
type DetailedModel$1 = {
    /**
     * the last serves those beyond, and null draws nothing
     */
    levels: ReadonlyArray<Object3D | null>;
    /**
     * casts shadows in their place; with null, nothing does
     */
    shadow?: Object3D<three.Object3DEventMap> | null | undefined;
    clips?: readonly (AnimationClip | ClipEntry)[] | undefined;
    /**
     * the materials or nodes that an instance's colour applies to; by default, all
     */
    tint?: readonly string[] | undefined;
    /**
     * up to 32 nodes; bit k of the attribute `parts` shows the k-th
     */
    optional?: readonly string[] | undefined;
    /**
     * how far each level departs from the first, in the model's units
     */
    errors?: ArrayLike<number> | undefined;
    /**
     * this kind's own distances, which go before its errors
     */
    lod?: ArrayLike<number> | undefined;
    /**
     * or its own sizes on screen
     */
    lodSizes?: ArrayLike<number> | undefined;
};
type Model$1 = Object3D | DetailedModel$1;

type PerInstance$1 = Partial<Record<"color" | "emissive" | "roughness" | "metalness" | "uvRect", string>>;

/** What our objects add to a Raycaster's hits. JSDoc cannot add to another package's interface. */


interface CellHit$1 {
  x: number;
  y: number;
  z: number;
  /** The cell's value. */
  cell: number;
  /** The side of the cell that the triangle faces most, in the grid's axes. */
  normal: number[];
}

declare module 'three' {
  interface Intersection {
    /** On an InstanceBufferModel: the node of the model that was hit. */
    part?: Object3D;
    /** On a CellGridMesh: the cell that was hit. */
    cell?: CellHit$1;
  }
}

/**
 * three.js's constructors assign to the accessors before the private fields exist.
 * @template {BufferGeometry} TGeometry
 * @template {Material | Material[]} TMaterial
 * @extends {InstancedMesh<TGeometry, TMaterial>}
 */
declare class WalkedMesh<TGeometry extends BufferGeometry, TMaterial extends Material | Material[]> extends InstancedMesh<TGeometry, TMaterial, three.Object3DEventMap> {
    /** @param {(object: Object3D) => unknown} callback */
    traverse(callback: (object: Object3D) => unknown): void;
    /** @param {(object: Object3D) => unknown} callback */
    traverseVisible(callback: (object: Object3D) => unknown): void;
    #private;
}

type BlendOptions$1 = {
    /**
     * seconds over which it takes over from the pose before
     */
    fade?: number | undefined;
    /**
     * it may be 0 or negative
     */
    speed?: number | undefined;
};
type PlayOptions$1 = {
    /**
     * seconds over which it takes over from the pose before, and over which what follows takes over from it
     */
    fade?: number | undefined;
    /**
     * it may be 0 or negative
     */
    speed?: number | undefined;
    /**
     * seconds into the clip
     */
    startAt?: number | undefined;
    /**
     * the clip that follows, once this one has played to its end
     */
    then?: string | number | undefined;
    /**
     * the clip plays on this node and all under it, over whatever the body does
     */
    mask?: string | undefined;
};

type PlaybackState$1 = {
    /**
     * its number, or -1 at rest
     */
    clip: number;
    /**
     * the clip's, or empty at rest
     */
    name: string;
    /**
     * seconds into the clip
     */
    time: number;
    /**
     * whether a clip that does not loop has reached its end
     */
    finished: boolean;
};
type ClipEvent$1 = {
    /**
     * of the instance
     */
    index: number;
    /**
     * the event's, or `finished`
     */
    name: string;
    clipName: string;
    /**
     * the model's, at which it came
     */
    time: number;
};

/**
 * What all the objects of this library have in common.
 * @template {BufferGeometry} [TGeometry=BufferGeometry]
 * @template {Material | Material[]} [TMaterial=Material | Material[]]
 * @extends {WalkedMesh<TGeometry, TMaterial>}
 */
declare class SceneObject<TGeometry extends BufferGeometry = BufferGeometry<three.NormalBufferAttributes, three.BufferGeometryEventMap>, TMaterial extends Material | Material[] = Material<three.MaterialEventMap> | Material<three.MaterialEventMap>[]> extends WalkedMesh<TGeometry, TMaterial> {
    set autoUpdate(value: boolean);
    /** Whether it culls for whichever camera is drawing. If not, only `update` culls. */
    get autoUpdate(): boolean;
    set margin(margin: number);
    /** Widens each mesh's box, for shaders that move vertices: in its own units, or a grid's. */
    get margin(): number;
    set occluders(occluders: Occluders | null);
    /** What hides instances from cameras, but not from lights. They are in world space. */
    get occluders(): Occluders | null;
    /**
     * @param {number} _index
     * @param {Mesh} _object
     * @returns {this}
     */
    setMorphAt(_index: number, _object: Mesh): this;
    /**
     * Culls now. Only with `autoUpdate = false` does anything need it.
     * @param {Camera} camera
     * @param {readonly Light[]} [lights] those whose shadows off-screen instances must still cast
     */
    update(camera: Camera, lights?: readonly Light[]): void;
    /**
     * Copies what Object3D's `copy` does, and the culling settings. It keeps its instances, geometry and material.
     * @param {Object3D} source
     */
    copy(source: Object3D, recursive?: boolean): this;
    [Symbol.dispose](): void;
    #private;
}

type ObjectOptions = ListSettings & {
    margin?: number;
    occluders?: ______index_js.Occluders | null;
    perInstance?: PerInstance$1;
    fade?: number;
};
/**
 * It starts at a `distance` in world units, or below a `size` on screen.
 */
type MeshLevel$1 = {
    distance?: number;
    size?: number;
    geometry: BufferGeometry;
    material?: Material | Material[];
};
type MeshOptions$1 = Omit<ObjectOptions, "lod" | "lodSizes"> & {
    lod?: readonly MeshLevel$1[];
};

/**
 * What InstanceBufferMesh and InstanceBufferModel have in common.
 * @template {BufferGeometry} [TGeometry=BufferGeometry]
 * @template {Material | Material[]} [TMaterial=Material | Material[]]
 * @extends {SceneObject<TGeometry, TMaterial>}
 */
declare class InstancedObject<TGeometry extends BufferGeometry = BufferGeometry<three.NormalBufferAttributes, three.BufferGeometryEventMap>, TMaterial extends Material | Material[] = Material<three.MaterialEventMap> | Material<three.MaterialEventMap>[]> extends SceneObject<TGeometry, TMaterial> {
    set instances(instances: ______index_js.InstanceBuffer<string>);
    /** The buffer that it draws. */
    get instances(): ______index_js.InstanceBuffer<string>;
    set maxDistance(value: number);
    get maxDistance(): number;
    set minSize(value: number);
    get minSize(): number;
    set hysteresis(value: number);
    get hysteresis(): number;
    set fade(share: number);
    /**
     * The width, as a share of a threshold, over which two levels cross-fade, and over which an instance
     * fades out before `maxDistance` and `minSize`. Until it is set, built levels have 0.15 and others 0.
     * @returns {number}
     */
    get fade(): number;
    set sort(value: "none" | "any" | "front-to-back" | "back-to-front");
    get sort(): "none" | "any" | "front-to-back" | "back-to-front";
    set layerMask(value: number);
    get layerMask(): number;
    /**
     * A matrix of zeros hides the instance.
     * @param {number} index
     * @param {Matrix4} matrix
     */
    setMatrixAt(index: number, matrix: Matrix4): this;
    /**
     * @param {number} index
     * @param {Color | Vector4} color a Color keeps the instance's alpha, and a Vector4 sets it
     */
    setColorAt(index: number, color: Color | Vector4): this;
    /**
     * The ascending indices of the instances whose boxes touch a rectangle, among those that a camera
     * would draw. A rectangle of no size is a click.
     * @param {Camera} camera
     * @param {ArrayLike<number>} rectangle x and y of two opposite corners, in normalised device coordinates
     */
    select(camera: Camera, rectangle: ArrayLike<number>): Uint32Array<ArrayBufferLike>;
    /**
     * Fills a box, in world space, around some instances; by default around all that `layerMask` sees.
     * @param {Box3} target
     * @param {ArrayLike<number>} [indices]
     */
    getBounds(target: Box3, indices?: ArrayLike<number>): Box3;
    /** @param {Object3D} source */
    copy(source: Object3D, recursive?: boolean): this;
    #private;
}

declare class InstanceBufferModel$1 extends InstancedObject<three.BufferGeometry<three.NormalBufferAttributes, three.BufferGeometryEventMap>, three.Material<three.MaterialEventMap> | three.Material<three.MaterialEventMap>[]> {
    /**
     * A new model and buffer that look as the tree under an object does. That tree is not changed.
     * @param {Object3D} object
     * @param {SceneOptions} [options]
     */
    static from(object: Object3D, options?: SceneOptions$1): InstanceBufferModel$1;
    /**
     * With no arguments it is empty, and has a buffer of its own.
     * @param {InstanceBuffer} [buffer]
     * @param {Model | readonly (Model | null | undefined)[]} [models] one for all, or one for each kind
     * @param {ModelOptions} [options]
     */
    constructor(buffer?: InstanceBuffer, models?: Model$1 | readonly (Model$1 | null | undefined)[], options?: ModelOptions$1, ...args: any[]);
    /**
     * Adds the tree under an object, as `from` reads one. It stands where it would in this model's parent.
     * @param {Object3D} object
     */
    addScene(object: Object3D): this;
    /**
     * Removes all that `from` or `addScene` made of the tree under an object.
     * @param {Object3D} object
     */
    removeScene(object: Object3D): this;
    /**
     * The object that `from` or `addScene` made an instance of, and its own instance if it has several; or null.
     * @param {number} index
     */
    sourceAt(index: number): {
        object: Object3D<three.Object3DEventMap>;
        instanceId: number;
    } | null;
    /**
     * The index of the instance that `from` or `addScene` made of an object, or -1.
     * @param {Object3D} object
     * @param {number} [instanceId] for an InstancedMesh or a BatchedMesh
     */
    indexOfSource(object: Object3D, instanceId?: number): number;
    /**
     * Adds, replaces or removes the model of one kind. Its clones follow.
     * @param {number} kind
     * @param {Model | null} model
     */
    setModel(kind: number, model: Model$1 | null): this;
    /** @param {LevelStarts} value */
    set lod(value: LevelStarts);
    /**
     * Where each level but the first starts. A new one must be as long.
     * @returns {readonly number[]}
     */
    get lod(): readonly number[];
    /** @param {LevelStarts} value */
    set lodSizes(value: LevelStarts);
    /**
     * The same by size on screen. Setting either empties the other.
     * @returns {readonly number[]}
     */
    get lodSizes(): readonly number[];
    set pixelError(pixels: number);
    /** An instance of a model with `errors` takes the coarsest level whose error covers at most so many pixels. */
    get pixelError(): number;
    set geometryAutoUpdate(value: boolean);
    /** Whether each render and ray looks for edits to its meshes and geometries. If not, `setModel` shows an edit. Clones share it. */
    get geometryAutoUpdate(): boolean;
    set time(time: number);
    /** In seconds. The buffer saves it. Unlike `advance`, setting it gives no events and no root motion. */
    get time(): number;
    /**
     * Adds to `time`, moves instances by their clips' root motion, and returns the events passed, the earliest first.
     * @param {number} seconds
     * @returns {ClipEvent[]}
     */
    advance(seconds: number): ClipEvent$1[];
    /**
     * Starts a clip at this model's `time`.
     * @param {number | ArrayLike<number> | Iterable<number>} indices one instance, or several
     * @param {string | number | null} clip its name or number. With a `mask`, null ends the masked clip
     * @param {PlayOptions} [options]
     */
    play(indices: number | ArrayLike<number> | Iterable<number>, clip: string | number | null, options?: PlayOptions$1): this;
    /**
     * Plays a lasting mix of up to three looping clips, in step by phase. Called again, it changes the weights and the
     * phase goes on.
     * @param {number | ArrayLike<number> | Iterable<number>} indices one instance, or several
     * @param {Record<string, number>} weights by clip. Only their ratios matter
     * @param {BlendOptions} [options]
     */
    blend(indices: number | ArrayLike<number> | Iterable<number>, weights: Record<string, number>, options?: BlendOptions$1): this;
    /**
     * What an instance is playing now. During a fade, that is the clip that is fading in; in a blend, the heaviest.
     * @param {number} index
     * @param {object} [out] filled in and returned, to save making an object
     * @returns {PlaybackState}
     */
    playbackAt(index: number, out?: object): PlaybackState$1;
    /**
     * The world matrix of a bone or any other node of an instance, as it is posed now.
     * @param {number} index
     * @param {string} name
     * @param {Matrix4} [target] filled in and returned
     */
    getNodeMatrixAt(index: number, name: string, target?: Matrix4): Matrix4;
    /** A Group with a plain InstancedMesh for each mesh of each model: at rest, and at the nearest level. */
    toInstancedMesh(): three.Group<three.Object3DEventMap>;
    /** A Group with a plain mesh for each instance that is shown, with its source's name and `userData`. */
    toScene(): three.Group<three.Object3DEventMap>;
    /**
     * It loads as `toInstancedMesh()`.
     * @param {any} [meta]
     * @returns {any}
     */
    toJSON(meta?: any): any;
    /**
     * Another over the same buffer and kinds. It shares all that is on the GPU.
     * @returns {this}
     */
    clone(recursive?: boolean): this;
    #private;
}
/**
 * clips are baked at `fps` frames a second, and more where they are quick
 */
type ModelOptions$1 = ObjectOptions & {
    fps?: number;
    pixelError?: number;
};
type SceneOptions$1 = ModelOptions$1 & {
    attributes?: Record<string, AttributeOptions>;
};

declare class CellGridMesh$1 extends SceneObject<BufferGeometry<three.NormalBufferAttributes, three.BufferGeometryEventMap>, Material<three.MaterialEventMap> | Material<three.MaterialEventMap>[]> {
    /**
     * With no arguments it is empty, and has a grid of its own.
     * @param {[grid: CellGrid, options: GridOptions] | []} values
     */
    constructor(...values: [grid: CellGrid, options: GridOptions$1] | []);
    instanceColor: null;
    /** The grid that it draws. */
    get grid(): CellGrid;
    /**
     * Forgets every callback's answers; or given a box in the grid's space, only those of
     * `getTransform` for the cells that it touches.
     * @param {Box} [box]
     */
    invalidate(box?: Box): void;
    /** A Group with a plain InstancedMesh for each key and sub-mesh, of all cells that are not buried. */
    toInstancedMesh(): Group<three.Object3DEventMap>;
    /**
     * It loads as `toInstancedMesh()`.
     * @param {any} [meta]
     * @returns {any}
     */
    toJSON(meta?: any): any;
    /**
     * Another over the same grid and callbacks.
     * @returns {this}
     */
    clone(recursive?: boolean): this;
    #private;
}
type GridOptions$1 = Omit<ContextOptions, "getMeshesAndMaterial"> & {
    getMeshesAndMaterial: (cell: number) => ReadonlyArray<readonly [BufferGeometry, Material | Material[]]>;
    occluders?: Occluders | null;
};

/** The attributes of a buffer whose instances fade, blend or mask clips. */
declare const animationAttributes: Readonly<{
    animation: 3;
    animationNext: 4;
    animationFade: 4;
    animationFrom0: 4;
    animationFrom1: 4;
    animationFrom2: 4;
}>;

/** Draws a CellGrid: what is in each camera's view, and not buried. */
declare class CellGridMesh extends CellGridMesh$1 {
}

/**
 * @template {BufferGeometry} [TGeometry=BufferGeometry]
 * @template {Material | Material[]} [TMaterial=Material | Material[]]
 * @extends {InstancedObject<TGeometry, TMaterial>}
 */
declare class InstanceBufferMesh$1<TGeometry extends BufferGeometry = BufferGeometry<three.NormalBufferAttributes, three.BufferGeometryEventMap>, TMaterial extends Material | Material[] = Material<three.MaterialEventMap> | Material<three.MaterialEventMap>[]> extends InstancedObject<TGeometry, TMaterial> {
    /**
     * A new mesh and buffer that look as an InstancedMesh does. The source is not changed.
     * @template {BufferGeometry} TGeometry
     * @template {Material | Material[]} TMaterial
     * @param {InstancedMesh<TGeometry, TMaterial>} source
     * @param {MeshOptions} [options]
     * @returns {InstanceBufferMesh<TGeometry, TMaterial>}
     */
    static from<TGeometry_1 extends BufferGeometry, TMaterial_1 extends Material | Material[]>(source: InstancedMesh<TGeometry_1, TMaterial_1>, options?: MeshOptions$1): InstanceBufferMesh$1<TGeometry_1, TMaterial_1>;
    /**
     * It takes a buffer to draw; or InstancedMesh's own arguments, and then makes a buffer.
     * @param {[instances: InstanceBuffer, geometry?: TGeometry, material?: TMaterial, options?: MeshOptions]
     *   | [geometry?: TGeometry | null, material?: TMaterial | null, count?: number, options?: MeshOptions]} values
     */
    constructor(...values: [instances: InstanceBuffer, geometry?: TGeometry, material?: TMaterial, options?: MeshOptions$1] | [geometry?: TGeometry | null, material?: TMaterial | null, count?: number, options?: MeshOptions$1]);
    setMorphAt(index: number, object: Mesh): this;
    /** A plain InstancedMesh of the instances that its `layerMask` sees, at the nearest level. */
    toInstancedMesh(): InstancedMesh<BufferGeometry<three.NormalBufferAttributes, three.BufferGeometryEventMap>, Material<three.MaterialEventMap> | Material<three.MaterialEventMap>[], three.Object3DEventMap>;
    /**
     * It loads as `toInstancedMesh()`.
     * @param {any} [meta]
     * @returns {any}
     */
    toJSON(meta?: any): any;
    /**
     * A mesh that made its buffer also takes a copy of the source's instances, and its geometry and material.
     * @param {Object3D} source
     */
    copy(source: Object3D, recursive?: boolean): this;
    /**
     * Another mesh with the same geometry and materials. If this one made its buffer, that is copied; otherwise shared.
     * @returns {this}
     */
    clone(recursive?: boolean): this;
    #private;
}

/**
 * Draws an InstanceBuffer with three.js's geometry, materials and lights.
 * @template {BufferGeometry} [TGeometry=BufferGeometry]
 * @template {Material | Material[]} [TMaterial=Material | Material[]]
 * @extends {Base<TGeometry, TMaterial>}
 */
declare class InstanceBufferMesh<TGeometry extends BufferGeometry = BufferGeometry<three.NormalBufferAttributes, three.BufferGeometryEventMap>, TMaterial extends Material | Material[] = Material<three.MaterialEventMap> | Material<three.MaterialEventMap>[]> extends InstanceBufferMesh$1<TGeometry, TMaterial> {
}

/** Draws a whole model, such as `gltf.scene`, at each instance; or a model for each kind. */
declare class InstanceBufferModel extends InstanceBufferModel$1 {
}

type PlaybackState = PlaybackState$1;
type ClipEvent = ClipEvent$1;
type PlayOptions = PlayOptions$1;
type BlendOptions = BlendOptions$1;
type GridOptions = GridOptions$1;
type DetailedModel = DetailedModel$1;
type Model = Model$1;
type MeshLevel = MeshLevel$1;
type MeshOptions = MeshOptions$1;
type ModelOptions = ModelOptions$1;
type SceneOptions = SceneOptions$1;
type CellHit = CellHit$1;
type PerInstance = PerInstance$1;

export { CellGridMesh, InstanceBufferMesh, InstanceBufferModel, animationAttributes };
export type { BlendOptions, CellHit, ClipEvent, DetailedModel, GridOptions, MeshLevel, MeshOptions, Model, ModelOptions, PerInstance, PlayOptions, PlaybackState, SceneOptions };
