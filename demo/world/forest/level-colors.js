import { MeshLambertMaterial } from 'three';
import { createColorKey } from '../../shell/color-key.js';
import { meshesOf } from './meshes.js';

/** @import { Material, Mesh } from 'three' */
/** @import { BuiltModel } from '../../../web/three-levels.js' */

const [FULL, IMPOSTOR] = ['#f2483c', '#4d8dff'];
/** From the finest on. The last serves all coarser ones. */
const SIMPLIFIED = ['#ff9a2e', '#f5e042', '#6fdc4f', '#2fd6c3'];

/**
 * One colour, with the outline and the wind of another material.
 * @param {Material} source
 * @param {string} color
 */
function paintedLike(source, color) {
  const { name, map = null, alphaTest, side } = /** @type {MeshLambertMaterial} */ (source);
  const material = new MeshLambertMaterial({ name, color, map, alphaTest, side });
  material.onBeforeCompile = (shader, renderer) => {
    source.onBeforeCompile(shader, renderer);
    shader.fragmentShader = shader.fragmentShader.replace(
      '#include <alphatest_fragment>',
      '$&\ndiffuseColor.rgb = diffuse;',
    );
  };
  material.customProgramCacheKey = () => `painted ${source.customProgramCacheKey()}`;
  return material;
}

/** Paints each level of some models in a colour of its own, and shows the key. */
export class LevelColors {
  /** @type {Map<Mesh, Material | Material[]>} */
  #originals = new Map();
  #key = Object.assign(document.createElement('figure'), { id: 'levels-key' });

  /** @param {BuiltModel[]} models */
  constructor(models) {
    /** @type {Record<string, string>} */
    const colors = {};
    for (const { levels } of models) {
      for (let k = 0; k < levels.length; k++) {
        const level = levels[k];
        const step = Math.min(k, SIMPLIFIED.length);
        let [name, color] = k ? [`Level ${step}`, SIMPLIFIED[step - 1]] : ['Full detail', FULL];
        if (level.name === 'impostor') [name, color] = ['Impostor', IMPOSTOR];
        colors[name] = color;
        for (const mesh of meshesOf(level)) this.#paint(mesh, color);
      }
    }
    const { Impostor, ...meshes } = colors;
    this.#key.append(createColorKey({ ...meshes, ...(Impostor && { Impostor }) }));
    document.getElementById('insets')?.append(this.#key);
  }

  /**
   * @param {Mesh} mesh
   * @param {string} color
   */
  #paint(mesh, color) {
    const { material } = mesh;
    this.#originals.set(mesh, material);
    mesh.material = Array.isArray(material)
      ? material.map((each) => paintedLike(each, color))
      : paintedLike(material, color);
  }

  /** Gives the models their own materials back. */
  dispose() {
    for (const [mesh, material] of this.#originals) {
      for (const painted of [mesh.material].flat()) painted.dispose();
      mesh.material = material;
    }
    this.#key.remove();
  }
}
