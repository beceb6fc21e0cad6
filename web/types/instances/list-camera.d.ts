export function sameNumbers(a: ArrayLike<number>, b: ArrayLike<number>): boolean;
export function sameCamera(a: ListCamera, b: ListCamera): boolean;
/**
 * Puts a `camera` in the exchange, and returns its address.
 * @param {ListCamera} camera
 * @param {boolean} withSizes
 * @param {number} image the address of the occluders', or 0
 */
export function passCamera(camera: ListCamera, withSizes: boolean, image: number): number;
export function hasPerspective(m: number[]): boolean;
export type ListCamera = {
    /**
     * from the buffer's space to clip space
     */
    matrix: number[];
    /**
     * from the buffer's space to the clip space of the view whose sizes count
     */
    lodMatrix: number[];
    eye: number[];
    /**
     * the distance that one unit along each of the buffer's axes counts for
     */
    units: number[];
    /**
     * how much of half the view's height a level's error may cover
     */
    allowedError?: number | undefined;
    /**
     * whether even what is out of view is kept
     */
    unbounded: boolean;
    occluders: import("./occluders.js").Occluders | null;
    /**
     * from their space to clip space
     */
    occluderMatrix: number[];
};
