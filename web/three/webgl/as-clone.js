/**
 * A model's materials were mostly written for a plain mesh. Where their code goes by the object's matrices and
 * knows nothing of instancing, those matrices become the instance's, as they would be a clone's.
 */
import { ownCodeOf } from '../drawing/shader-hooks.js';
import { vary } from './stage.js';

/** @import { Material } from 'three' */
/** @import { ShaderInstance } from '../shading/instance.js' */
/** @import { Stages } from './stage.js' */

const MATRICES = { modelMatrix: 'mat4', modelViewMatrix: 'mat4', normalMatrix: 'mat3' };

/** @param {Material} material */
export function goesByObject(material) {
  const code = ownCodeOf(material);
  if (!code || /\binstance(Matrix|Position|Rotation|Scale)\b/.test(code.vertex)) return false;
  return (
    (code.moves && !code.keepsProjection) || /\b(model(View)?|normal)Matrix\b/.test(code.vertex)
  );
}

/**
 * @param {Stages} stages
 * @param {ShaderInstance} instance
 * @param {{isRaw: boolean, isWhollyOwn: boolean}} shader
 */
export function placeAsClone(stages, instance, { isRaw, isWhollyOwn }) {
  const { vertex, fragment } = stages;
  const { code } = vertex.$;
  const axes = ['1, 0, 0', '0, 1, 0', '0, 0, 1'].map((axis) =>
    instance.turnNormal(code('vec3', `vec3(${axis})`)),
  );
  // three.js's own chunks would apply the instance's matrix a second time.
  vertex.declarations += '#undef USE_INSTANCING\n';
  for (const [name, type] of Object.entries(MATRICES)) {
    const [used, declared] = [
      new RegExp(`\\b${name}\\b`, 'g'),
      new RegExp(`uniform\\s+(\\w+p\\s+)?${type}\\s+${name}\\s*;`, 'g'),
    ];
    const own = `ibClone_${name}`;
    vertex.replace(declared, '');
    vertex.replace(used, own);
    vertex.declarations += `${isRaw ? `uniform highp ${type} ${name};\n` : ''}highp ${type} ${own};\n`;
    vertex.statements += `${own} = ${name} * ${type === 'mat4' ? 'instanceMatrix' : `mat3(${axes})`};\n`;
    // In a stock fragment shader, shader.js has seen to these already.
    if (!isWhollyOwn || !fragment.replace(declared, '')) continue;
    fragment.replace(used, `${own}Varying`);
    vary(stages, `${own}Varying`, code(type, own));
  }
}
