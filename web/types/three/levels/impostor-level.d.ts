/**
 * A model's impostor; or nothing, with a warning, if one cannot show it.
 * @param {{model: Object3D, drawn: FoundMesh[], pieces: Piece[], tint?: string[], isSphere: boolean}} subject
 * @param {BakingTools} tools
 * @returns {Promise<import('./simplified-levels.js').BuiltLevel | undefined>}
 */
export function impostorLevel({ model, drawn, pieces, tint, isSphere }: {
    model: Object3D;
    drawn: FoundMesh[];
    pieces: Piece[];
    tint?: string[];
    isSphere: boolean;
}, tools: BakingTools): Promise<import("./simplified-levels.js").BuiltLevel | undefined>;
import type { Object3D } from 'three';
import type { FoundMesh } from '../models/drawn-nodes.js';
import type { Piece } from './pieces.js';
import type { BakingTools } from './impostor-bake.js';
