/** The rows that the docs show: each one's label there, and what its name in a run matches. */

export const FRAMES = {
  '600,000 quads, all in view': /^WebGLRenderer: 600,000 quads/,
  '300,000 cubes, all in view': /^WebGLRenderer: 300,000 cubes/,
  '1,000 detailed spheres, all in view': /^WebGLRenderer: 1,000 spheres/,
  '60,000 quads under WebGPURenderer': /^WebGPURenderer: 60,000 quads/,
  '30,000 cubes under WebGPURenderer': /^WebGPURenderer: 30,000 cubes/,
  '100,000 trees, both with LODs and quads': /^100,000 trees/,
  '1,000,000 trees, both with LODs and quads': /^1,000,000 trees/,
  '1,000 trees, both with LODs; impostors on our side': /^1,000 trees, the same frame/,
  '1,000 knots, both with LODs; impostors on our side': /^1,000 knots, the same frame/,
  '10,000 trees, with LODs on our side only': /^10,000 trees, whole frame/,
  '2,000 fighters, with LODs on our side only': /to the horizon.*whole frame/,
  'A campus of 200,000 parts': /^the campus, whole frame/,
};

export const CPU = {
  'Cull a million cubes': /^cull, any order$/,
  'Cull and sort back to front': /^cull, back to front$/,
  'Cull after all have moved': /^cull, all moved$/,
  'The first cull, which builds the index': /^the first cull, against no index/,
  'A three.js frame of a million cubes': /^three.js frame$/,
  'The same with four shadow cascades': /^three.js frame, four shadow/,
  'A WebGPURenderer frame, against GPU culling': /^WebGPURenderer frame of a still field/,
  '1,000 raycasts': /^1,000 rays, by Raycaster/,
  'Move 20,000, then find neighbours': /^the crowd: move all/,
  'The campus, a frame': /^the campus, CPU/,
  '20,000 distinct parts, a frame': /^the heap of parts, CPU a frame$/,
  'The same with geometryAutoUpdate off': /^the heap of parts, CPU a frame with/,
  '2,000 fighters, none fading': /none fading, CPU/,
  '2,000 fighters, a tenth fading': /a tenth fading, CPU/,
  '2,000 fighters, all blending': /blend that changes, CPU/,
  'A fountain of 200,000 sparks': /^a fountain of 200,000/,
  'A fountain of 2,000,000 sparks': /^a fountain of 2,000,000/,
  'Scatter a million': /^scatter [\d,]{7,9} from/,
  'Voxels, a frame with ten edits': /^terrain, ten edits, by chunks/,
};

export const COSTS = {
  '100,000 in view, all moved by setMatrixAt': /^WebGLRenderer: 100,000, all moved by/,
  'All moved through instanceMatrix.array': /^WebGLRenderer: 100,000, all moved through/,
  'All recoloured': /^WebGLRenderer: 100,000, all recoloured/,
  '100 of a million moved and uploaded': /^move 100 and upload to a texture/,
  '500 still meshes': /^a still frame of 500/,
  'An occluder that hides nothing': /hides nothing, just below/,
  '5,000 panes of glass in two materials': /^5,000 panes/,
};

export const SIZES = {
  'Download of InstanceBuffer alone, gzipped': /^download of InstanceBuffer alone/,
  'Download of the main entry': /^download of all of the main/,
  'Download of InstanceBufferMesh alone': /^download of InstanceBufferMesh/,
  'Download of the three.js entry': /^download of all of the three/,
  'The campus’s memory, over BatchedMesh’s': /^the campus: memory/,
  'Instances that occlusion culling keeps in the city': /kept in the city/,
  'The longest Scatter update in a walk of 100 km': /^walk 100 km.*longest update/,
  'The longest pause in building a pine’s levels': /^buildLevels of a pine: the longest/,
  'A pine’s saved levels': /^a pine’s saved levels/,
  'An impostor’s textures': /^an impostor’s textures/,
  'Trees’ levels: the worst error, over the plain model’s':
    /^three trees, antialiased: the worst error/,
  'Trees’ levels: the worst flicker, likewise': /^three trees, antialiased: the worst flicker/,
  'Trees’ levels: the largest change of weight': /^three trees, antialiased: the largest/,
};

export const SCALE = {
  'Add all': /^add all/,
  'Move all': /^move all/,
  'The first cull': /^the first cull/,
  Cull: /^cull, any order/,
  'Cull and sort': /^cull, back to front/,
};

/** The README's rows, in all of which both sides draw the same detail. The worst rows are added to them. */
export const HEADLINES = [
  '600,000 quads, all in view',
  '300,000 cubes, all in view',
  '1,000 detailed spheres, all in view',
  '100,000 trees, both with LODs and quads',
  'A campus of 200,000 parts',
  'Cull a million cubes',
  '2,000 fighters, a tenth fading',
  'A fountain of 200,000 sparks',
];
