/** An impostor against the model that it stands for. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';

const test = pageSuite('levels-stage.js');

function assertBelow(results, most) {
  for (const [name, value] of Object.entries(results)) assert.ok(value < most, `${name}: ${value}`);
}

test('turned, stretched, mirrored and tinted; from above and without perspective; in fog and every light', async ({
  inPage,
}) => {
  const results = await inPage(async (stage) => {
    const { THREE, InstanceBufferModel, builtOnce, makeStatue, onlyLevel, unlikeness, bufferOf } =
      stage;
    const { renderer, scene, camera, sun, setup } = stage;
    const built = await builtOnce(() => ({ levels: [makeStatue()], tint: ['body'] }), renderer);
    const buffer = bufferOf(
      [
        { x: -2.5, z: 1, r: 0, qy: 0.6, qw: 0.8 },
        { x: 2.5, z: 1, sx: -1, b: 0 },
        { z: -2, sx: 2, sy: 0.7, g: 0.2 },
        { y: -0.9, z: 3, qx: 0.2 },
      ],
      { rotation: true },
    );
    const [impostor, full] = [-1, 0].map(
      (k) => new InstanceBufferModel(buffer, onlyLevel(built, k)),
    );
    const check = () => unlikeness(stage, impostor, full);
    const results = {
      triangles: Math.abs(stage.trianglesIn(built.levels.at(-1)) - 2),
      plain: check(),
    };

    const flat = new THREE.OrthographicCamera(-5, 5, 5, -5, 1, 40);
    setup.render = () => renderer.render(scene, flat);
    for (const [name, place] of Object.entries({ orthographic: [-9, 4, -6], above: [0, 12, 0] })) {
      flat.position.set(...place);
      flat.lookAt(0, 0, 0);
      results[name] = check();
    }
    setup.render = () => renderer.render(scene, camera);
    scene.remove(sun).fog = new THREE.Fog('purple', 5, 18);
    renderer.toneMapping = THREE.ACESFilmicToneMapping;
    const lamps = [new THREE.PointLight('white', 150), new THREE.SpotLight('yellow', 150, 0, 0.7)];
    lamps.forEach(
      (lamp, k) =>
        scene.add(lamp) && Object.assign(lamp, { castShadow: true }).position.set(10 * k - 5, 7, 1),
    );
    results.lamps = check();
    scene.overrideMaterial = new THREE.MeshNormalMaterial();
    results.normals = check();
    return results;
  });
  assertBelow(results, 0.2);
});

test('it casts shadows, and receives them where its surface is', async ({ inPage }) => {
  const results = await inPage(async (stage) => {
    const {
      THREE,
      InstanceBufferModel,
      builtOnce,
      makeStatue,
      onlyLevel,
      bufferOf,
      blockDifference,
      show,
      setup,
    } = stage;
    const built = await builtOnce(
      () => ({ levels: [makeStatue()], tint: ['body'] }),
      stage.renderer,
    );
    setup.shadows = false;
    const roof = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(8, 0.1, 1.2)), {
      castShadow: true,
    });
    stage.scene.add(stage.at(1.8, 6, 2.2, roof));
    const effects = (flag) =>
      [-1, 0].map((k) => {
        const model = new InstanceBufferModel(
          bufferOf([{ sx: 1.8, sy: 1.8, sz: 1.8 }]),
          onlyLevel(built, k),
        );
        const without = show(model);
        const picture = show(Object.assign(model, { [flag]: true }));
        return Int16Array.from(picture, (each, at) => each - without[at]);
      });
    return Object.fromEntries(
      ['castShadow', 'receiveShadow'].map((flag) => {
        const [ours, expected] = effects(flag);
        return [
          flag,
          blockDifference(ours, expected) /
            blockDifference(
              expected,
              expected.map(() => 0),
            ),
        ];
      }),
    );
  });
  assertBelow(results, 0.3);
});

test('leaves keep their coverage and their light at every level, and in shadows', async ({
  inPage,
}) => {
  const { hasImpostor, ...results } = await inPage(async (stage) => {
    const { THREE, InstanceBufferModel, builtOnce, makeBush, onlyLevel, bufferOf, show } = stage;
    const built = await builtOnce(makeBush, stage.renderer);
    const buffer = bufferOf(
      [-3, 0, 3].flatMap((x) => [
        { x, z: -2 },
        { x, z: 2 },
      ]),
    );
    stage.sun.shadow.mapSize.setScalar(64);
    const sharp = makeBush();
    sharp.material.map.minFilter = THREE.NearestFilter;
    /** Of red, which leaves and shadows both take away; and of green, which lit leaves add. */
    const totalsOf = (object) =>
      [0, 1].map((k) => show(object).reduce((sum, each, at) => sum + (at % 4 === k ? each : 0), 0));
    const empty = totalsOf(new THREE.Group());
    const effectOf = (model) => {
      const [red, green] = totalsOf(new InstanceBufferModel(buffer, model));
      return [red - empty[0], green - empty[1] - (red - empty[0])];
    };
    const expected = effectOf(sharp);
    const offBy = (model) =>
      Math.max(...effectOf(model).map((each, k) => Math.abs(each / expected[k] - 1)));
    return {
      hasImpostor: built.levels.at(-1).name === 'impostor',
      ...built.levels.map((_, k) => offBy(onlyLevel(built, k))),
      'plain mipmaps would thin it': 0.05 / offBy(makeBush()),
    };
  });
  assert.ok(hasImpostor);
  assertBelow(results, 0.2);
});

test('no step of a camera that circles it, or flies away through every level, pops', async ({
  inPage,
}) => {
  const results = await inPage(async (stage) => {
    const {
      InstanceBufferModel,
      builtOnce,
      makeStatue,
      onlyLevel,
      bufferOf,
      blockDifference,
      camera,
      show,
    } = stage;
    const built = await builtOnce(
      () => ({ levels: [makeStatue()], tint: ['body'] }),
      stage.renderer,
    );
    const buffer = bufferOf([{}]);
    stage.setup.shadows = false;
    stage.ground.visible = false;
    const largestStep = (model, place) => {
      const pictures = Array.from({ length: 60 }, (_, step) => {
        camera.position.setFromSphericalCoords(...place(step)).y += 1.2;
        camera.lookAt(0, 1.2, 0);
        return show(model);
      });
      return Math.max(...pictures.slice(1).map((each, k) => blockDifference(each, pictures[k])));
    };
    const circle = (step) => [6, 1.4 - step / 90, step / 60];
    const [impostor, full] = [-1, 0].map((k) =>
      largestStep(new InstanceBufferModel(buffer, onlyLevel(built, k)), circle),
    );

    // The camera zooms in as it recedes, and the levels go by distance, so only a change of level can show.
    const away = (step) => {
      const distance = 30 * 1.005 ** step;
      Object.assign(camera, { fov: 240 / distance }).updateProjectionMatrix();
      return [distance, 1.2, 0.3];
    };
    const far = {
      ...built,
      lod: built.levels.slice(1).map((_, k, { length }) => 35 - (length - 1 - k) / 2),
    };
    const [faded, popping] = [undefined, 0].map((fade) =>
      largestStep(new InstanceBufferModel(buffer, far, { fade }), away),
    );
    return { circling: impostor / full, flying: faded / popping };
  });
  assert.ok(results.circling < 2 && results.flying < 0.25, JSON.stringify(results));
});

test('with impostor: "sphere" it is right from below, and a standard material keeps its finish', async ({
  inPage,
}) => {
  const results = await inPage(async (stage) => {
    const { THREE, InstanceBufferModel, buildLevels, makeStatue, onlyLevel, unlikeness, bufferOf } =
      stage;
    const source = makeStatue();
    source.children.forEach((mesh, k) => {
      mesh.material = new THREE.MeshStandardMaterial({
        color: mesh.material.color,
        metalness: k ? 0 : 0.8,
        roughness: 0.9 - k / 4,
      });
    });
    const built = await buildLevels(source, { renderer: stage.renderer, impostor: 'sphere' });
    const buffer = bufferOf(
      [-2.5, 0, 2.5].map((x, k) => ({ x, y: 3, qx: 1, qz: k / 2, qw: -k / 3 })),
      { rotation: true },
    );
    const [impostor, full] = [-1, 0].map(
      (k) => new InstanceBufferModel(buffer, onlyLevel(built, k)),
    );
    return { tumbling: unlikeness(stage, impostor, full) };
  });
  assertBelow(results, 0.2);
});

test('far away it takes an instance’s own colour, and gives way to a mesh where instances have their own glow', async ({
  inPage,
}) => {
  const results = await inPage(
    async ({ THREE, InstanceBufferModel, buildLevels, bufferOf, lambert, ...stage }) => {
      const ball = new THREE.Mesh(new THREE.SphereGeometry(2, 24, 16), lambert('green'));
      const built = await buildLevels(ball, { renderer: stage.renderer });
      const buffer = bufferOf([{ y: 2, paint: [1, 0, 0, 1], glow: [1, 0, 1] }], {
        attributes: { paint: 4, glow: 3 },
      });
      stage.setup.shadows = false;
      return [{ color: 'paint' }, { emissive: 'glow' }].map((perInstance) =>
        stage.unlikeness(
          { THREE, ...stage },
          new InstanceBufferModel(buffer, built, { perInstance, pixelError: 50 }),
          new InstanceBufferModel(buffer, ball, { perInstance }),
        ),
      );
    },
  );
  assertBelow(results, 0.3);
});

test('it comes back after a lost context, and in another renderer', async ({ inPage }) => {
  const wrong = await inPage(async (stage) => {
    const { InstanceBufferModel, builtOnce, makeStatue, onlyLevel, bufferOf, differences, show } =
      stage;
    const built = await builtOnce(
      () => ({ levels: [makeStatue()], tint: ['body'] }),
      stage.renderer,
    );
    const model = new InstanceBufferModel(bufferOf([{}]), onlyLevel(built, -1));
    const before = show(model);
    const elsewhere = await stage.withStage((other) => other.show(model));
    // WebGPURenderer never recovers from a loss.
    if (stage.backend === 'webgl') {
      const context = stage.contextSwitch(stage.gl);
      await context.lose();
      await context.restore();
      stage.gl.getError();
    }
    return [elsewhere, show(model), show(new stage.THREE.Group())].map((each) =>
      differences(each, before),
    );
  });
  assert.ok(wrong[0] === 0 && wrong[1] === 0 && wrong[2] > 100, `${wrong}`);
});

test('a material that it cannot capture warns and gets simplified levels; wind in the vertices is no obstacle', async ({
  inPage,
}) => {
  const results = await inPage(async ({ THREE, buildLevels, makeStatue, renderer }) => {
    const patched = (stage) =>
      Object.assign(new THREE.MeshLambertMaterial(), {
        onBeforeCompile: (shader) => (shader[stage] += '\n'),
      });
    const materials = {
      added: new THREE.MeshLambertMaterial({ blending: THREE.AdditiveBlending }),
      own: new THREE.MeshNormalMaterial(),
      patched: patched('fragmentShader'),
      windy: patched('vertexShader'),
    };
    const results = [];
    const { warn } = console;
    for (const [name, material] of Object.entries(materials)) {
      const source = makeStatue(2);
      source.children[1].material = Object.assign(material, { name });
      let warning = '';
      console.warn = (text) => (warning += text);
      const { levels } = await buildLevels(source, { renderer });
      results.push([
        levels.length > 1,
        levels.at(-1).name === 'impostor',
        warning.includes(`"${name}"`),
      ]);
    }
    console.warn = warn;
    return results;
  });
  assert.equal(results, [...Array(3).fill([true, false, true]), [true, true, false]]);
});

test('the page can draw during a bake, and an aborted one leaves the renderer as it was', async ({
  inPage,
}) => {
  const { wrong, states, error, textures } = await inPage(async (stage) => {
    const { THREE, buildLevels, makeStatue, renderer, show, differences } = stage;
    renderer.setClearColor('teal', 1);
    renderer.autoClearDepth = true;
    const statue = makeStatue();
    const before = show(statue);
    const target = new THREE.WebGLRenderTarget(8, 8);
    const controller = new AbortController();
    const wrong = [];
    const states = [];
    const { render } = renderer;
    const textures = [renderer.info.memory.textures];
    let bakes = 0;
    const check = () => {
      states.push(renderer.getRenderTarget() === target && !renderer.autoClear);
      renderer.setRenderTarget(null);
      renderer.autoClear = true;
      wrong.push(differences(show(statue), before));
      renderer.setRenderTarget(target);
      renderer.autoClear = false;
    };
    renderer.render = (scene, camera) => {
      if (camera.isOrthographicCamera && scene.children.length === 8 && ++bakes % 2)
        queueMicrotask(check);
      if (bakes > 3) controller.abort();
      render.call(renderer, scene, camera);
    };
    renderer.setRenderTarget(target);
    renderer.autoClear = false;
    const error = await buildLevels(statue, { renderer, signal: controller.signal }).catch(
      ({ name }) => name,
    );
    check();
    target.dispose();
    return { wrong, states, error, textures: [...textures, renderer.info.memory.textures] };
  });
  assert.equal([error, wrong, states], ['AbortError', [0, 0, 0], [true, true, true]]);
  assert.is(textures[1], textures[0]);
});

// Last, since once a WebGPURenderer has had a reversed depth buffer, later ones in the page draw nothing.
test('it meets the ground at the right depth, with logarithmic and reversed depth buffers too', async ({
  inPage,
}) => {
  const results = await inPage(async (stage) => {
    const {
      THREE,
      InstanceBufferModel,
      builtOnce,
      makeStatue,
      onlyLevel,
      unlikeness,
      bufferOf,
      stageFor,
    } = stage;
    const built = await builtOnce(
      () => ({ levels: [makeStatue()], tint: ['body'] }),
      stage.renderer,
    );
    const buffer = bufferOf([{ y: -3, sx: 2.5, sy: 2.5, sz: 2.5 }]);
    const check = (host) => {
      const own = { ...stageFor(host), THREE };
      own.setup.shadows = false;
      return unlikeness(
        own,
        ...[-1, 0].map((k) => new InstanceBufferModel(buffer, onlyLevel(built, k))),
      );
    };
    const results = {};
    for (const option of ['depth', 'logarithmicDepthBuffer', 'reversedDepthBuffer'])
      results[option] = await stage.withRenderer(check, { [option]: true });
    return results;
  });
  assertBelow(results, 0.2);
});

test('a map that has not loaded is an error that says to wait', async ({ inPage }) => {
  const message = await inPage(({ THREE, buildLevels, makeStatue, renderer }) => {
    const statue = makeStatue(2);
    statue.children[1].material.map = new THREE.Texture();
    return buildLevels(statue, { renderer }).then(() => 'it resolved', String);
  });
  assert.match(message, /the map of the material "head" has not loaded; wait/);
});

test.run();
