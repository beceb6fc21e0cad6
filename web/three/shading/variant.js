/** What a draw's shader reads, and all that its code depends on. */

/** @import { Language, Value } from '../../shading/language.js' */
/** @import { RecordLayout } from '../../shading/records.js' */

/**
 * The textures, all of four 32-bit words a texel: the buffer's records, the geometry's instanced
 * attributes, the poses of parts, a cull's indices, its range table, morph targets, fades between levels,
 * baked frames, and the blended frames of instances that are fading between clips. For velocity, the last
 * two hold the frame before: its records, and its blended frames or morph weights.
 */
export const [RECORDS, ATTRIBUTES, POSES, INDICES, RANGES, MORPHS, FADES] = [0, 1, 2, 3, 4, 5, 6];
export const [FRAMES, BLENDS, PREVIOUS_RECORDS, PREVIOUS_POSES] = [7, 8, 9, 10];
export const TEXTURE_COUNT = 11;

/**
 * @typedef {object} ShaderInputs
 * @property {(texture: number, texel: Value) => Value} fetch a uvec4, counting texels row after row
 * @property {(vector: Value, index: Value) => Value} pick one of four components, by the index's last two bits.
 *   Direct3D's compiler warns of `vector[index]`
 * @property {Value} drawnVertex
 * @property {Value} drawnInstance counts the instances of this draw call, or of this range of it
 * @property {Value} drawnRange counts the ranges of this draw
 * @property {Value} first uniform: where this draw starts in INDICES, or in RANGES
 * @property {Value} count uniform: how many instances it has, unless it has ranges
 * @property {Value} tag uniform: as in tag.js, unless it has ranges
 * @property {Value} bothSides uniform: 1 if each instance is drawn twice, for its back and then its front
 * @property {Value} partMatrix uniform
 * @property {Value} clock uniform: the time in playback.js's epochs and seconds; and how many instances BLENDS lists
 */
/** @typedef {Language & ShaderInputs} DrawLanguage the shading language, in a draw's vertex stage */

/**
 * How a part is placed within its model.
 * @typedef {object} PoseTraits
 * @property {boolean} baked whether it has frames, and not just one matrix
 * @property {boolean} [optional] whether some instances are without it
 * @property {boolean} [animated]
 * @property {boolean} [fades] whether its instances can fade between clips
 * @property {boolean} [jointed] whether a joint carries the whole part
 * @property {boolean} [skinned]
 * @property {boolean} [bound] whether the skin has a matrix or a bind matrix of its own
 * @property {boolean} [morphed]
 * @property {number} [weightsInRow] if each instance has morph weights of its own, which are then all that POSES holds
 */

/** @typedef {Partial<Record<'color' | 'emissive' | 'roughness' | 'metalness' | 'uvRect', string>>} PerInstance */

/**
 * A quad that shows a model from baked views. Its code comes with it, from levels/impostor-shading.js,
 * so that only programs which build levels download that.
 * @typedef {import('../levels/impostor.js').Impostor} Impostor
 */

/**
 * All that a draw's shader depends on, apart from its material.
 * @typedef {object} Variant
 * @property {string} key the same for equal variants
 * @property {string} programKey the same for variants with equal code
 * @property {RecordLayout} records
 * @property {'none' | 'list' | 'ranges'} indexing how an instance finds its record:
 *   by its number in the draw; through a list of indices; or through a range table and then that list
 * @property {boolean} packed whether one of the GPU's instances may hold several copies of a geometry
 * @property {boolean} twoSided whether it can draw each instance's back and front in turn, as glass needs
 * @property {RecordLayout} [attributes] the geometry's instanced attributes
 * @property {string[]} overridden the buffer's attributes for which the geometry has its own
 * @property {boolean} mirrored whether the shader must tell front from back, since the GPU cannot
 * @property {PoseTraits} [pose]
 * @property {typeof import('./pose.js').readPose} [readPose] the code for that pose
 * @property {'all' | 'none' | 'some'} tinted which of the draw's parts take the instance's colour
 * @property {boolean} fading whether its instances are dithered
 * @property {boolean} keepsCoverage whether cut-out maps stay out of their coarsest mipmaps
 * @property {Impostor} [impostor]
 * @property {PerInstance} perInstance the attributes that replace values of the material
 */
