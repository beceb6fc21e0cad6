/**
 * What a bake draws in each of its two passes, as bytes that `Atlas.addView` reads. A depth of 0 is the
 * background.
 * @param {Language} $
 * @param {Record<'color' | 'normal' | 'depth' | 'roughness' | 'metalness' | 'occlusion' | 'tinted', Value>} surface
 *   the normal is in view space, and the depth from -1 to 1
 */
export function encodeSurface($: Language, { color, normal, depth, roughness, metalness, occlusion, tinted }: Record<"color" | "normal" | "depth" | "roughness" | "metalness" | "occlusion" | "tinted", Value>): any[];
/** @import { Vector3 } from 'three' */
/** @import { Language, Value } from '../shading/language.js' */
/** Samples along each side of a texel. Thin twigs and needles fall between fewer. */
export const SAMPLES: 3;
export class Atlas {
    // @ts-ignore
    get hasContent(): boolean;
    /** Whether it is like leaves. Of a solid, only the outline is partly covered. */
    // @ts-ignore
    get isPorous(): boolean;
    /**
     * @param {number} column
     * @param {number} row
     * @param {{passes: Uint8Array[], topFirst: boolean}} strip of a whole row of views
     * @param {Vector3[]} axes turn a normal from the view's space into the model's
     */
    addView(column: number, row: number, { passes: [first, second], topFirst }: {
        passes: Uint8Array[];
        topFirst: boolean;
    }, [right, up, toEye]: Vector3[]): void;
    /** Their texels stay in memory, so they need no particular renderer, and outlast a lost context. */
    toTextures(): (DataTexture & {
        mipmaps: {
            data: Uint8Array<ArrayBuffer>;
            width: number;
            height: number;
        }[];
        colorSpace: "" | "srgb";
        magFilter: 1006;
        minFilter: 1007 | 1008;
        needsUpdate: boolean;
    })[];
    #private;
}
import type { Language } from '../shading/language.js';
import type { Value } from '../shading/language.js';
import type { Vector3 } from 'three';
import { DataTexture } from 'three';
