/// <reference lib="esnext.disposable" />
/**
 * a size is 1 to 4
 */
type AttributeOptions = number | {
    size: number;
    type?: FieldType;
};
type FieldType = "float32" | "uint32";
type AttributeInfo = {
    name: string;
    /**
     * in 32-bit numbers
     */
    size: number;
    /**
     * in bytes
     */
    offset: number;
    type: FieldType;
    normalized: false;
};
/**
 * A named offset is -1 for a field that is left out. Matrices and indices have none of the three.
 */
type DrawInfo = {
    /**
     * in bytes
     */
    stride: number;
    count: number;
    totalBytes: number;
    positionOffset: number;
    scaleOffset: number;
    colorOffset: number;
    attributes: AttributeInfo[];
};
type BuiltInColumn = "position" | "scale" | "color" | "rotation" | "matrix" | "layers" | "kind";
type BaseKey = "x" | "y" | "z" | "sx" | "sy" | "sz" | "r" | "g" | "b" | "a";
type RotationKey = "qx" | "qy" | "qz" | "qw";
type ColumnPart = BaseKey | RotationKey | "rgb";

type Column = Float32Array | Uint32Array | Uint16Array | Uint8Array;

/**
 * The members that buffers, lists, levels and a grid's groups share.
 * @template {string} [TColumn=string] the names that `getColumn` takes
 */
declare class StoreSource<TColumn extends string = string> {
    /** How many records there are. */
    get count(): number;
    /** Rises with every change, and never wraps. */
    get version(): number;
    /**
     * A view of exactly the live records, for reading.
     * @param {ArrayLike<TColumn | ColumnPart>} [fields] only these, side by side
     */
    pack(fields?: ArrayLike<TColumn | ColumnPart>): Float32Array<ArrayBuffer>;
    /**
     * The layout of a record, in bytes, as `vertexAttribPointer` takes it.
     * @param {ArrayLike<TColumn | ColumnPart>} [fields] as for `pack`
     */
    drawInfo(fields?: ArrayLike<TColumn | ColumnPart>): DrawInfo;
    /**
     * A packed copy of one field of consecutive records.
     * @param {TColumn} name as in `drawInfo()`, or `matrix`; for a buffer also `layers` or `kind`
     * @param {number} [count] by default, all from `first` on
     * @param {Column} [out] filled from its start and returned, to save making an array
     */
    getColumn(name: TColumn, first?: number, count?: number, out?: Column): Column;
    /**
     * Sorted, disjoint `first, count` pairs that cover every record changed since `version` was read.
     * @param {number} version
     */
    changesSince(version: number): Uint32Array<ArrayBuffer>;
    #private;
}
/**
 * All that it takes to keep a copy of some records on a GPU.
 */
type Source = {
    count: number;
    version: number;
    pack: () => Float32Array;
    drawInfo: () => DrawInfo;
    changesSince: (version: number) => Uint32Array;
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
 * The quaternion and the user's attributes are there where the layout has them.
 */
type Instance = Record<BaseKey, number> & Partial<Record<RotationKey, number>> & Record<string, any>;
type Rows = Iterable<Partial<Instance>> | Float32Array;

/**
 * itself, or a range to draw it from
 */
type Value = number | Vector | Matrix | {
    min: number | Vector;
    max: number | Vector;
};

/**
 * Numbers, another field's name, or that field times some numbers and plus others.
 */
type Rate<TName extends string> = number | Vector | TName | {
    of: TName;
    times?: number | Vector;
    plus?: number | Vector;
};

type MeshBounds = Box | ReadonlyArray<Box | null | undefined>;

type RayOptions = {
    maxDistance?: number;
    layerMask?: number;
};
type Hit = {
    index: number;
    distance: number;
};
type QueryOptions = {
    /**
     * makes an instance its sphere, and not just its position
     */
    meshBounds?: MeshBounds | undefined;
    /**
     * with `'box'`, an instance is its oriented mesh box instead
     */
    shape?: "box" | "sphere" | undefined;
    layerMask?: number | undefined;
};

/**
 * A dense, ordered, growing array of instance records in wasm memory.
 * @template {string} [TAttribute=string] the names of its attributes; with `string`, any name compiles
 * @extends {StoreSource<TAttribute | BuiltInColumn>}
 */
declare class InstanceBuffer<TAttribute extends string = string> extends StoreSource<BuiltInColumn | TAttribute> {
    /**
     * The inverse of `toBytes()`. The bytes have no header, so give the layout that they were made with.
     * @template {string} [TAttribute=string]
     * @param {ArrayBufferLike | ArrayBufferView} bytes
     * @param {BufferOptions<TAttribute>} [options]
     * @returns {InstanceBuffer<TAttribute>}
     */
    static fromBytes<TAttribute_1 extends string = string>(bytes: ArrayBufferLike | ArrayBufferView, options?: BufferOptions<TAttribute_1>): InstanceBuffer<TAttribute_1>;
    /**
     * The inverse of `serialize()`. Bytes that are cut, altered, foreign or too new throw.
     * @param {ArrayBufferLike | ArrayBufferView} bytes
     */
    static deserialize(bytes: ArrayBufferLike | ArrayBufferView): InstanceBuffer<string>;
    /** @param {BufferOptions<TAttribute>} [options] */
    constructor(options?: BufferOptions<TAttribute>);
    /**
     * Loads the bytes of `serialize()` in place, so that lists and meshes of this buffer live on. They
     * must have its layout.
     * @param {ArrayBufferLike | ArrayBufferView} bytes
     */
    restore(bytes: ArrayBufferLike | ArrayBufferView): void;
    /** Bytes that describe themselves: the layout, records, layers, kinds and ids, and a model's clock and playback. */
    serialize(): Uint8Array<ArrayBuffer>;
    /** A copy of the records, with no header. */
    toBytes(): Uint8Array<ArrayBuffer>;
    /**
     * Appends rows or whole records, and returns the first new index.
     * @param {Rows} rows
     * @param {OriginOptions} [options]
     * @returns {number}
     */
    addInstances(rows: Rows, options?: OriginOptions): number;
    /**
     * Replaces everything with rows or whole records.
     * @param {Rows} rows
     * @param {OriginOptions} [options]
     */
    batchUpdate(rows: Rows, options?: OriginOptions): void;
    /**
     * Appends from packed arrays, and returns the first new index.
     * @param {{[name in TAttribute | WritableColumn]?: ArrayLike<number>}} columns by
     *   column name, or by single key such as `x`
     * @param {OriginOptions} [options]
     */
    addColumns(columns: { [name in TAttribute | WritableColumn]?: ArrayLike<number>; }, options?: OriginOptions): number;
    /**
     * Appends instances whose values are drawn from ranges, and returns the first new index.
     * @param {number} count
     * @param {{[name in TAttribute | WritableColumn]?: Value | 'random'}} [values] by the keys of
     *   `addColumns`. Only `rotation` may be `'random'`
     * @param {{seed?: number}} [options] without a seed, each call draws other values
     */
    emit(count: number, values?: { [name in TAttribute | WritableColumn]?: Value | "random"; }, options?: {
        seed?: number;
    }): number;
    /**
     * Grows each field by its rate times `seconds`, in the order given. Returns how many instances went.
     * @param {number} seconds
     * @param {{[name in TAttribute | WritableColumn]?: Rate<TAttribute | WritableColumn>}} rates that of
     *   `rotation` is an angular velocity
     * @param {{removeAtZero?: TAttribute | BaseKey}} [options] instances go, as by `swapRemove`, if that
     *   float is then 0 or less
     */
    integrate(seconds: number, rates: { [name in TAttribute | WritableColumn]?: Rate<TAttribute | WritableColumn>; }, options?: {
        removeAtZero?: TAttribute | BaseKey;
    }): number;
    /**
     * Writes one field of consecutive instances from a tightly packed array.
     * @param {TAttribute | WritableColumn} name as `addColumns` takes it, but `color` is always RGBA
     * @param {ArrayLike<number>} values
     */
    setColumn(name: TAttribute | WritableColumn, values: ArrayLike<number>, first?: number): void;
    /**
     * A writable view of records, which are counted as changed. Finish writing before anything else
     * reads this buffer, and call it again for each round of writes.
     * @param {number} [count] by default, all from `first` on
     */
    edit(first?: number, count?: number): Float32Array<ArrayBuffer>;
    /**
     * Drops instances from the end, or appends default ones.
     * @param {number} count
     */
    resize(count: number): void;
    /**
     * Keeps the order.
     * @param {number} first
     * @param {number} count
     */
    removeRange(first: number, count: number): void;
    /**
     * In one pass, keeping the order. The indices may come in any order, and may repeat.
     * @param {ArrayLike<number> | Iterable<number>} indices
     */
    removeMany(indices: ArrayLike<number> | Iterable<number>): void;
    /** Keeps the capacity. */
    clear(): void;
    /** Makes neighbours in space neighbours in memory, which is kinder to caches. Nothing needs it. */
    sortSpatially(): void;
    /**
     * Appends an instance, and returns its index.
     * @param {number} x
     * @param {number} y
     * @param {number} z
     */
    addInstance(x: number, y: number, z: number, sx?: number, sy?: number, sz?: number, r?: number, g?: number, b?: number, a?: number): number;
    /**
     * @param {number} index
     * @param {object} [out] filled in and returned, to save making an object
     * @returns {Instance}
     */
    getInstance(index: number, out?: object): Instance;
    /**
     * Sets the position only.
     * @param {number} index
     * @param {number} x
     * @param {number} y
     * @param {number} z
     */
    setTransform(index: number, x: number, y: number, z: number): void;
    /**
     * Zero and negative scales are allowed.
     * @param {number} index
     * @param {number} sx
     * @param {number} sy
     * @param {number} sz
     */
    setScale(index: number, sx: number, sy: number, sz: number): void;
    /**
     * Colours are not clamped.
     * @param {number} index
     * @param {number} r
     * @param {number} g
     * @param {number} b
     */
    setColor(index: number, r: number, g: number, b: number, a?: number): void;
    /**
     * Normalises the quaternion. The buffer must have been made with `rotation: true`.
     * @param {number} index
     * @param {number} qx
     * @param {number} qy
     * @param {number} qz
     * @param {number} qw
     */
    setRotation(index: number, qx: number, qy: number, qz: number, qw: number): void;
    /**
     * Sets one of your own fields, with all its values: one after another, or in one array.
     * @param {number} index
     * @param {TAttribute} name
     * @param {...(number | Vector)} values
     */
    setAttribute(index: number, name: TAttribute, ...values: (number | Vector)[]): void;
    /**
     * Sets the position, scale and rotation. A matrix that shears or projects throws.
     * @param {number} index
     * @param {Matrix} matrix
     */
    setMatrix(index: number, matrix: Matrix): void;
    /**
     * @template {Matrix} [T=Float32Array]
     * @param {number} index
     * @param {T} [out] filled in and returned
     * @returns {T}
     */
    getMatrix<T extends Matrix = Float32Array<ArrayBufferLike>>(index: number, out?: T): T;
    /**
     * Keeps the order.
     * @param {number} index
     */
    remove(index: number): void;
    /**
     * In constant time: the last instance takes the place.
     * @param {number} index
     */
    swapRemove(index: number): void;
    /**
     * A number that follows this instance through every removal and reordering.
     * @param {number} index
     */
    idAt(index: number): number;
    /**
     * Where the instance with this id is, or -1 for good once it has gone.
     * @param {number} id
     */
    indexOf(id: number): number;
    /**
     * Draw lists and rays see an instance if their `layerMask` shares a bit with its mask.
     * @param {number} index
     * @param {number} mask 0 to 255
     */
    setLayers(index: number, mask: number): void;
    /** @param {number} index */
    getLayers(index: number): number;
    /**
     * Says which of several meshes an instance is.
     * @param {number} index
     * @param {number} kind 0 to 65535
     */
    setKind(index: number, kind: number): void;
    /** @param {number} index */
    getKind(index: number): number;
    /**
     * The smallest box around the mesh box of every instance, or with `layerMask` of those that it
     * sees. Null if there is none.
     * @param {MeshBounds} meshBounds
     * @param {{layerMask?: number}} [options]
     * @returns {{min: number[], max: number[]} | null}
     */
    bounds(meshBounds: MeshBounds, options?: {
        layerMask?: number;
    }): {
        min: number[];
        max: number[];
    } | null;
    /**
     * The nearest oriented mesh box that the ray meets. The distance is in world units.
     * @param {Vector} origin
     * @param {Vector} direction
     * @param {MeshBounds} meshBounds
     * @param {RayOptions} [options]
     * @returns {Hit | null}
     */
    raycast(origin: Vector, direction: Vector, meshBounds: MeshBounds, options?: RayOptions): Hit | null;
    /**
     * Every such hit: nearest first, and ties by index.
     * @param {Vector} origin
     * @param {Vector} direction
     * @param {MeshBounds} meshBounds
     * @param {RayOptions} [options]
     */
    raycastAll(origin: Vector, direction: Vector, meshBounds: MeshBounds, options?: RayOptions): Hit[];
    /**
     * The ascending indices of what touches a closed box, whose sides may be infinite.
     * @param {Box} box
     * @param {QueryOptions} [options]
     */
    queryBox(box: Box, options?: QueryOptions): Uint32Array<ArrayBufferLike>;
    /**
     * The ascending indices of what touches a closed sphere.
     * @param {Vector} center
     * @param {number} radius
     * @param {QueryOptions} [options]
     */
    querySphere(center: Vector, radius: number, options?: QueryOptions): Uint32Array<ArrayBufferLike>;
    /**
     * The ascending indices of what a view sees. With `polygon`, which is x and y for each corner in
     * normalised device coordinates, only the spheres whose centres appear inside it, or the boxes
     * that touch it.
     * @param {Matrix} viewProjection
     * @param {QueryOptions & {polygon?: ArrayLike<number>}} [options]
     */
    queryFrustum(viewProjection: Matrix, options?: QueryOptions & {
        polygon?: ArrayLike<number>;
    }): Uint32Array<ArrayBufferLike>;
    /**
     * The indices of the instances whose positions are nearest: nearest first, and ties by index.
     * @param {Vector} point
     * @param {RayOptions & {count?: number}} [options]
     */
    nearest(point: Vector, options?: RayOptions & {
        count?: number;
    }): Uint32Array<ArrayBufferLike>;
    /** Frees the memory at once. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
type WritableColumn = BuiltInColumn | ColumnPart;
type BufferOptions<TAttribute extends string = string> = {
    /**
     * instances to make room for
     */
    capacity?: number | undefined;
    /**
     * whether records have a quaternion
     */
    rotation?: boolean | undefined;
    /**
     * your own fields
     */
    attributes?: (Record<string, AttributeOptions> & { [name in TAttribute]?: AttributeOptions | undefined; }) | undefined;
};
/**
 * `origin` is subtracted from positions, in double precision
 */
type OriginOptions = {
    origin?: Vector;
};

/** A packed array of fixed-size elements, which keep their identity as it is packed and sorted. */
declare class DynamicFloatArray {
    /** @param {number} stride in floats */
    constructor(stride: number, initialElementCount?: number);
    /**
     * Which float of an element `sort()` compares.
     * @type {number | null}
     */
    compareValueOffset: number | null;
    sortingAscending: boolean;
    /** A view of the whole capacity. Read it afresh after allocating or sorting. */
    get buffer(): Float32Array<ArrayBuffer>;
    get stride(): number;
    get totalElementCount(): number;
    get usedElementCount(): number;
    get freeElementCount(): number;
    /**
     * An element whose floats are zero.
     * @returns {FloatArrayElement}
     */
    allocElement(): FloatArrayElement;
    /**
     * Leaves a hole, and moves nothing.
     * @param {FloatArrayElement} element
     */
    freeElement(element: FloatArrayElement): void;
    /** Fills the holes, moving at most one element for each, and returns a view of those in use. */
    pack(): Float32Array<ArrayBuffer>;
    /** Packs, then sorts stably by the float at `compareValueOffset`, with NaN last. */
    sort(): boolean;
    /** Frees the memory at once. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
type FloatArrayElement = {
    readonly offset: number;
};

/** Triangles for a Renderer, anticlockwise from outside. */
declare class Mesh {
    /** The unit cube around the origin, not indexed. */
    static cube(): Mesh;
    /**
     * The arrays are copied. Without normals, shading is flat.
     * @param {{positions: ArrayLike<number>, normals?: ArrayLike<number>, indices?: ArrayLike<number>}} options
     */
    constructor(options: {
        positions: ArrayLike<number>;
        normals?: ArrayLike<number>;
        indices?: ArrayLike<number>;
    });
    /** The box around the positions. */
    get bounds(): {
        min: number[];
        max: number[];
    };
    /** Deletes its GL buffers, in every renderer that has drawn it. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}

/** Solid things that hide others, such as terrain and buildings. */
declare class Occluders {
    /** @param {{width?: number, height?: number}} [options] of the depth image, in pixels */
    constructor(options?: {
        width?: number;
        height?: number;
    });
    /**
     * Returns a handle. The triangles are copied, and hide from both sides.
     * @param {Mesh | {positions: ArrayLike<number>, indices?: ArrayLike<number>}} mesh
     * @param {Matrix | InstanceBuffer} [placement] a buffer places a copy at each instance, as they change
     * @param {Matrix} [bufferToWorld] where that buffer stands, such as its mesh's `matrixWorld`
     */
    add(mesh: Mesh | {
        positions: ArrayLike<number>;
        indices?: ArrayLike<number>;
    }, placement?: Matrix | InstanceBuffer, bufferToWorld?: Matrix): number;
    /** @param {number} handle from `add` */
    remove(handle: number): void;
    /**
     * A copy of a view's depth image, for debugging: from 0 (near) to 1 (nothing), bottom row first.
     * @param {Matrix} viewProjection
     */
    image(viewProjection: Matrix): Float32Array<ArrayBuffer>;
    /** Frees the memory at once. The buffers that place them are not affected. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}

declare const ORDERS: {
    none: number;
    any: number;
    'front-to-back': number;
    'back-to-front': number;
};
type Sort = keyof typeof ORDERS;
/**
 * for all kinds, or for each
 */
type LevelStarts = ArrayLike<number> | readonly ArrayLike<number>[];
/**
 * The options of a list that can also be set later. A size is the diameter of an instance's sphere,
 * as a share of the view's height.
 */
type ListSettings = {
    /**
     * ascending distances; level k starts at `lod[k - 1]`
     */
    lod?: LevelStarts | undefined;
    /**
     * or descending sizes; level k starts below `lodSizes[k - 1]`
     */
    lodSizes?: LevelStarts | undefined;
    maxDistance?: number | undefined;
    minSize?: number | undefined;
    /**
     * how far past a threshold an instance keeps its level, as a share of it
     */
    hysteresis?: number | undefined;
    sort?: "none" | "any" | "front-to-back" | "back-to-front" | undefined;
    layerMask?: number | undefined;
};

/** One level of detail of a DrawList, or one kind in it: a source that is a range of the list's records. */
declare class Level extends StoreSource<string> {
    /** The place of its first record in the list. */
    get first(): number;
    /** A view of each of its instances' index in the buffer. */
    indices(): Uint32Array<ArrayBuffer>;
    #private;
}

/** What one view sees of one InstanceBuffer: culled, split by level of detail, and sorted. */
declare class DrawList extends StoreSource<string> {
    /**
     * @param {InstanceBuffer} instances
     * @param {MeshBounds} meshBounds
     * @param {ListOptions} [options]
     */
    constructor(instances: InstanceBuffer, meshBounds: MeshBounds, options?: ListOptions);
    /** The buffer that it selects from. */
    get instances(): InstanceBuffer<string>;
    /** Whether its records are copies of the buffer's, or their indices. */
    get output(): Output;
    /** @param {LevelStarts} value */
    set lod(value: LevelStarts);
    /**
     * Where each level but the first starts, or an array of those for each kind. A new one must make as
     * many levels.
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
    set maxDistance(value: number);
    get maxDistance(): number;
    set minSize(value: number);
    get minSize(): number;
    set hysteresis(value: number);
    get hysteresis(): number;
    set sort(value: Sort);
    /** @returns {Sort} */
    get sort(): Sort;
    set layerMask(value: number);
    get layerMask(): number;
    /**
     * Culls again only if the arguments, the settings, the occluders or the instances' places, layers or
     * kinds have changed.
     * @param {Matrix} viewProjection
     * @param {Vector} [eye] needed for distances, and for sizes under perspective
     * @param {UpdateOptions | Occluders} [options] `lodView` is the view whose sizes count, if it is another
     */
    update(viewProjection: Matrix, eye?: Vector, options?: UpdateOptions | Occluders): void;
    /** A view of each kept instance's index in the buffer. */
    indices(): Uint32Array<ArrayBuffer>;
    /**
     * One level of detail, or one kind within it, as a source. It is the same object every time.
     * @param {number} level
     * @param {number} [kind]
     */
    level(level: number, kind?: number): Level;
    /** Frees the memory at once. The buffer is not affected. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
type Output = "records" | "indices";
type ListOptions = ListSettings & {
    output?: Output;
};
type UpdateOptions = {
    lodView?: Matrix;
    occluders?: Occluders | null;
};

/**
 * Rows of `width` samples along x, by rising z. The first sample lies on `min` and the last on `max`.
 */
type SampleMap = {
    data: ArrayLike<number>;
    width: number;
    min: ArrayLike<number>;
    max: ArrayLike<number>;
};
type Ground = number | ((x: number, z: number) => number) | SampleMap;

type ScatterRules = {
    /**
     * its chance, among those that suit a place
     */
    weight?: number | undefined;
    /**
     * the least and the most that suit it, in radians
     */
    slope?: ArrayLike<number> | undefined;
    /**
     * likewise; they may be infinite
     */
    altitude?: ArrayLike<number> | undefined;
    /**
     * from 0, upright, to 1, along the ground's normal
     */
    align?: number | undefined;
};
type ScatterKind<TAttribute extends string = string> = ScatterRules & { [name in TAttribute | "kind" | "scale" | "color" | "layers"]?: Value; };

/**
 * Keeps a buffer filled with evenly spaced instances around a point. What grows at a place depends on
 * the options and the place alone.
 * @template {string} [TAttribute=string]
 */
declare class Scatter<TAttribute extends string = string> {
    /**
     * @param {InstanceBuffer<TAttribute>} instances
     * @param {ScatterOptions<NoInfer<TAttribute>>} options
     */
    constructor(instances: InstanceBuffer<TAttribute>, options: ScatterOptions<NoInfer<TAttribute>>);
    /** The buffer that it fills. */
    get instances(): InstanceBuffer<TAttribute>;
    /**
     * Loads what is near a point, the nearest first, and unloads what is far. Returns whether all is done.
     * @param {Vector} point in the buffer's space; its y is ignored
     * @param {{maxMilliseconds?: number}} [options] 2 by default; `Infinity` finishes
     */
    update(point: Vector, options?: {
        maxMilliseconds?: number;
    }): boolean;
    /**
     * Reads `height` and `density` again, and brings the instances there up to date at once.
     * @param {Box} [box] by default everywhere. Its corners may be x and z alone
     */
    refresh(box?: Box): void;
    /** Bytes that say which of its instances have been removed from the buffer. */
    serialize(): Uint8Array<ArrayBuffer>;
    /**
     * Replaces the removals with those that `serialize()` saved, under the same seed and spacing.
     * @param {ArrayBufferLike | ArrayBufferView} bytes
     */
    restore(bytes: ArrayBufferLike | ArrayBufferView): void;
    /** Removes its instances from the buffer, and frees its memory. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
type ScatterOptions<TAttribute extends string = string> = {
    /**
     * no two instances are nearer
     */
    spacing: number;
    /**
     * all within it of the point are in the buffer
     */
    radius: number;
    /**
     * a whole number below 2^32
     */
    seed?: number | undefined;
    height?: Ground | undefined;
    /**
     * from 0 to 1; a map of bytes runs to 255
     */
    density?: Ground | undefined;
    kinds?: readonly ScatterKind<TAttribute>[] | undefined;
};

/** A sparse 3D grid of cells from 0 (empty) to 65535. Its memory follows what is in them. */
declare class CellGrid {
    /**
     * The inverse of `serialize()`. Bytes that are cut, altered, foreign or too new throw, and so does
     * a grid that could take more than `maxBytes` of the heap.
     * @param {ArrayBufferLike | ArrayBufferView} bytes
     * @param {{maxBytes?: number}} [options]
     * @returns {CellGrid}
     */
    static deserialize(bytes: ArrayBufferLike | ArrayBufferView, options?: {
        maxBytes?: number;
    }): CellGrid;
    /** @param {GridFrame} [options] */
    constructor(options?: GridFrame);
    /** Bytes that describe themselves: the cell size, the origin and the cells, compressed. */
    serialize(): Uint8Array<ArrayBuffer>;
    /** Where cell (0, 0, 0) starts. */
    get origin(): readonly number[];
    get cellSize(): readonly number[];
    /** Rises with every change. */
    get version(): number;
    /** The least block that has every filled cell, or null. */
    bounds(): {
        min: number[];
        size: number[];
    } | null;
    /**
     * The lowest cell, as x, y and z, of each aligned block of 16³ that has a cell in it. Given a version,
     * of at least every block that has changed since, emptied ones too. A version that is older than the
     * grid's history gives every block that has a cell.
     */
    chunks(since?: number): Int32Array<ArrayBuffer>;
    /** How many cells are not empty. */
    get count(): number;
    /**
     * @param {number} x
     * @param {number} y
     * @param {number} z
     */
    get(x: number, y: number, z: number): number;
    /**
     * @param {number} x
     * @param {number} y
     * @param {number} z
     * @param {number} cell
     */
    set(x: number, y: number, z: number, cell: number): void;
    clear(): void;
    /**
     * Sets a block of cells to one value.
     * @param {Vector} min
     * @param {Vector} size
     * @param {number} cell
     */
    fill(min: Vector, size: Vector, cell: number): void;
    /**
     * Sets a block of cells. In `cells`, x runs fastest, then y, then z.
     * @param {Vector} min
     * @param {Vector} size
     * @param {ArrayLike<number>} cells
     * @param {{skipEmpty?: boolean}} [options] whether zeros leave the grid as it is
     */
    setRegion(min: Vector, size: Vector, cells: ArrayLike<number>, options?: {
        skipEmpty?: boolean;
    }): void;
    /**
     * A copy of a block of cells, in the order that `setRegion` takes.
     * @param {Vector} min
     * @param {Vector} size
     */
    getRegion(min: Vector, size: Vector): Uint16Array<ArrayBuffer>;
    /**
     * The first cell on the ray that is not empty. `normal` is that of the face entered, or zero from
     * inside, and the distance is in world units.
     * @param {Vector} origin
     * @param {Vector} direction
     * @param {{maxDistance?: number}} [options]
     */
    raycast(origin: Vector, direction: Vector, options?: {
        maxDistance?: number;
    }): {
        x: number;
        y: number;
        z: number;
        cell: number;
        normal: number[];
        distance: number;
    } | null;
    /**
     * Moves a box through the world, and gives the first solid cell in its way and the share of `delta`
     * that it got. Touching and sliding are no hit, and cells that it starts inside are ignored.
     * @param {Box} box
     * @param {Vector} delta
     * @param {{isSolid?: (cell: number) => boolean}} [options] by default, every filled cell is
     */
    sweepBox(box: Box, delta: Vector, options?: {
        isSolid?: (cell: number) => boolean;
    }): {
        fraction: number;
        x: number;
        y: number;
        z: number;
        cell: number;
        normal: number[];
    } | null;
    /** Frees the memory at once. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
type GridFrame = {
    cellSize?: Vector;
    origin?: Vector;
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

/** Groups a grid's cells into instanced draws, and keeps the groups: a frame costs what changed. */
declare class InstancedRenderContext {
    /** @param {ContextOptions} options */
    constructor(options: ContextOptions);
    /**
     * Calls `renderer.drawMeshInstanced(mesh, group, material)` for each key and sub-mesh.
     * @param {CellGrid} grid
     * @param {GroupRenderer} renderer
     */
    renderInstanced(grid: CellGrid, renderer: GroupRenderer): void;
    /**
     * Only the cells that the closed box touches. It is in world units, and sides may be infinite.
     * @param {Box} box
     * @param {CellGrid} grid
     * @param {GroupRenderer} renderer
     */
    renderVolumeInstanced(box: Box, grid: CellGrid, renderer: GroupRenderer): void;
    /**
     * At least every cell that the frustum touches, each grown by the context's `margin`.
     * @param {Matrix} viewProjection
     * @param {CellGrid} grid
     * @param {GroupRenderer} renderer
     */
    renderVisibleInstanced(viewProjection: Matrix, grid: CellGrid, renderer: GroupRenderer): void;
    /** Starts a frame. Each render call in it keeps its own groups, good until the next reset. */
    resetFrameBuffers(): void;
    /**
     * From the next render call on, forgets every callback's answers; or given a box in the world, only
     * those of `getTransform` for the cells that it touches.
     * @param {Box} [box]
     */
    invalidate(box?: Box): void;
    /** Frees the memory at once, that of the groups too. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
type ContextOptions = ContextOptions$1;
type GroupRenderer = {
    drawMeshInstanced(mesh: any, group: Source, material: any): unknown;
};

/** A copy of a source or a DynamicFloatArray on the GPU, for use with your own shaders. */
declare class GpuBuffer {
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {Source | DynamicFloatArray} source
     * @param {{fields?: ArrayLike<string>}} [options] only these fields are sent, side by side
     */
    constructor(gl: WebGL2RenderingContext, source: Source | DynamicFloatArray, options?: {
        fields?: ArrayLike<string>;
    });
    /** The same through growth. It is new after a restore, and attributes then need binding again. */
    get buffer(): WebGLBuffer | null;
    /** Sends what has changed, and returns the number of bytes. It may bind `ARRAY_BUFFER`. */
    upload(): number;
    /**
     * Sets pointers and divisors on the bound vertex array.
     * @param {Record<string, number>} locations by `drawInfo()` name; -1 is skipped
     */
    bindAttributes(locations: Record<string, number>, firstInstance?: number): void;
    /** Deletes the GL buffer, which otherwise lives for as long as anyone holds it. The source is not affected. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}

/** A copy of a source in a texture, from which a shader reads any record by its index. */
declare class GpuTexture {
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {Source} source
     */
    constructor(gl: WebGL2RenderingContext, source: Source);
    /** The same through growth. It is null while the context is lost, and new after a restore. */
    get texture(): WebGLTexture | null;
    /**
     * GLSL ES 3.00 that declares the sampler `instanceRecords`, `struct Instance` and
     * `Instance readInstance(uint index)`. It depends only on the layout.
     */
    get glsl(): string;
    /** Sends what has changed, and returns the number of bytes. It leaves GL's bindings as they were. */
    upload(): number;
    /** Deletes the GL texture, which otherwise lives for as long as anyone holds it. The source is not affected. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}

/** How a Renderer shades a mesh. Immutable. */
declare class Material {
    /** @param {{color?: ArrayLike<number>, lit?: boolean, transparent?: boolean}} [options] */
    constructor(options?: {
        color?: ArrayLike<number>;
        lit?: boolean;
        transparent?: boolean;
    });
    /**
     * Multiplies the instance's colour.
     * @readonly
     */
    readonly color: readonly number[];
    /** @readonly */
    readonly lit: boolean;
    /**
     * Blends, and writes no depth.
     * @readonly
     */
    readonly transparent: boolean;
}

/** The short way to pixels: one light, and one draw call for each mesh. */
declare class Renderer {
    /** @param {WebGL2RenderingContext} gl */
    constructor(gl: WebGL2RenderingContext);
    /** @param {Matrix} viewProjection */
    setCamera(viewProjection: Matrix): void;
    /**
     * What is left out takes its default.
     * @param {LightOptions} [options]
     */
    setLight(options?: LightOptions): void;
    /** A copy of the totals since `resetStats()`. The bytes are instance data only. */
    get stats(): {
        drawCalls: number;
        instances: number;
        uploadedBytes: number;
    };
    resetStats(): void;
    /**
     * Uploads what has changed, and draws in one call. Clearing and the viewport are the caller's.
     * @param {Mesh} mesh
     * @param {Source | Float32Array} instances a source, or matrices, which are sent whole each time
     * @param {Material} material
     * @param {number} [count] by default, all
     */
    drawMeshInstanced(mesh: Mesh, instances: Source | Float32Array, material: Material, count?: number): void;
    /** Deletes its programs, and its copies of meshes and sources, at once. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
type LightOptions = {
    /**
     * RGB
     */
    ambient?: ArrayLike<number> | undefined;
    /**
     * the way the light travels
     */
    direction?: Vector | undefined;
    /**
     * RGB
     */
    color?: ArrayLike<number> | undefined;
};

/**
 * The same view in WebGL's clip space, where depth runs from -1 to 1, which is what lists and grids
 * take.
 * @param {Matrix} viewProjection whose depth runs from 0 at the near plane to 1
 * @param {{reversed?: boolean}} [options] `reversed` if it runs from 1 to 0
 */
declare function fromZeroToOne(viewProjection: Matrix, options?: {
    reversed?: boolean;
}): Float64Array<ArrayBuffer>;

/**
 * `usedBytes` is what live objects hold. `heapBytes` is the size of the wasm memory, which never
 * shrinks.
 * @returns {{usedBytes: number, heapBytes: number}}
 */
declare function memoryUsage(): {
    usedBytes: number;
    heapBytes: number;
};

export { CellGrid, DrawList, DynamicFloatArray, GpuBuffer, GpuTexture, InstanceBuffer, InstancedRenderContext, Material, Mesh, Occluders, Renderer, Scatter, fromZeroToOne, memoryUsage };
