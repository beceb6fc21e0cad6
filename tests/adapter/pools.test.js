/** A model copies geometries into shared pools. Whatever happens next, it looks as the plain meshes do. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-pools.js');

test('every edit to a pooled geometry or its mesh shows in the next frame', async ({ inPage }) => {
  const results = await inPage(({ THREE, makePooled, lambert, compare, show, differences }) => {
    const { parts, model } = makePooled();
    const [a, b, c, d, e, f] = parts.children;
    const taller = (geometry) => geometry.clone().scale(1, 1.8, 1);
    const edits = {
      positions: () => a.geometry.scale(1.6, 1, 1.6),
      'positions that reach beyond the old box': () => b.geometry.translate(0, 1.5, 0),
      index() {
        const { index } = c.geometry;
        index.array.fill(0, 0, index.count / 2);
        index.needsUpdate = true;
      },
      'a shorter draw range': () => d.geometry.setDrawRange(3, 6),
      'the whole draw range again': () => d.geometry.setDrawRange(0, Infinity),
      'another attribute': () =>
        e.geometry.setAttribute('position', taller(e.geometry).attributes.position),
      'another index': () => e.geometry.setIndex([...e.geometry.index.array.slice(-9)]),
      'another number of vertices': () => f.geometry.copy(new THREE.SphereGeometry(1, 8, 6)),
      'another layout': () => a.geometry.deleteAttribute('uv').scale(0.5, 1, 0.5),
      'another geometry': () => (b.geometry = new THREE.BoxGeometry(1.5, 1.5, 1.5)),
      'a geometry that another kind has': () => (c.geometry = b.geometry),
      'that shared geometry': () => b.geometry.scale(1, 2, 0.5),
      'a material that other kinds have': () => (b.material = a.material),
      'a new material': () => (d.material = lambert('white')),
      'an array of materials': () => (c.material = Array(3).fill([d.material, b.material]).flat()),
      groups: () => c.geometry.groups.forEach((group) => (group.materialIndex = 1)),
    };
    compare(model, parts);
    return Object.entries(edits).map(([name, edit]) => {
      const before = show(parts);
      edit();
      return { name, changed: differences(before, show(parts)), ...compare(model, parts) };
    });
  });
  assert.equal(
    results.filter(({ changed, wrong }) => changed < 12 || wrong > 4),
    [],
  );
});

test('an edit uploads its own geometry, and not the pool', async ({ inPage }) => {
  const { held, written } = await inPage(
    ({ makePooled, addKind, coneAfter, watchGeometryBytes, renderer, setup, show }) => {
      setup.shadows = false;
      const pooled = makePooled();
      addKind(pooled, coneAfter(10_000), 0, 3, 0);
      const bytes = watchGeometryBytes(renderer);
      show(pooled.model);
      const before = bytes.written();
      pooled.parts.children[2].geometry.scale(1, 2, 1);
      show(pooled.model);
      return { held: bytes.held(), written: bytes.written() - before };
    },
  );
  assert.ok(held > 200_000 && written > 0 && written < 20_000, `${written} of ${held} bytes`);
});

test('setModel grows a pool, past 65,535 vertices too, solid and as a wireframe', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ makePooled, addKind, coneAfter, showAsWireframe, setup, compare }) => {
      setup.shadows = false;
      // With one kind there is no pool yet.
      const pooled = makePooled(1);
      const { parts, model } = pooled;
      const [{ material }] = parts.children;
      return [0, 10, 1000, 40_000, 20_000, 5000, 70_000, 0].flatMap((vertices, k) => {
        addKind(pooled, coneAfter(vertices), 2 * (k % 4) - 3, 2, 2 * (k >> 2));
        return [false, true].map((wireframe) => {
          showAsWireframe(material, wireframe);
          return compare(model, parts);
        });
      });
    },
  );
  assertAlike(results);
});

test('removed and replaced kinds give their memory back, and so does disposal', async ({
  inPage,
}) => {
  const { result, full, replaced, emptied, disposed } = await inPage(
    async ({ makePooled, addKind, coneAfter, watchGeometryBytes, show, compare, ...stage }) => {
      stage.setup.shadows = false;
      const pooled = makePooled();
      const { parts, model } = pooled;
      const large = [-2, 0, 2].map((x) => addKind(pooled, coneAfter(40_000), x, 3, 0));
      show(new stage.THREE.Group());
      const bytes = watchGeometryBytes(stage.renderer);
      const heldAfterFrame = () => (show(model), bytes.held());
      const full = heldAfterFrame();

      let replaced = 0;
      for (let round = 0; round < 20; round++) {
        large[0].geometry = coneAfter(40_000);
        model.setModel(9, large[0]);
        replaced = Math.max(replaced, heldAfterFrame());
      }
      large.forEach((part, k) => (part.removeFromParent(), model.setModel(9 + k, null)));
      const emptied = heldAfterFrame();
      const result = compare(model, parts);
      const withPlainMeshes = bytes.held();
      model.dispose();
      await null;
      return { result, full, replaced, emptied, disposed: withPlainMeshes - bytes.held() };
    },
  );
  assertAlike(result);
  assert.ok(full > 2e6 && replaced < 2.6 * full, `${full}, then up to ${replaced}`);
  assert.ok(emptied > 0 && emptied < full / 20, `${emptied} are left`);
  assert.is(disposed, emptied);
});

test('indexed, unindexed, interleaved and quantized geometries are pooled, and edited', async ({
  inPage,
}) => {
  const { results, draws } = await inPage(
    async ({ makePooled, quantized, showAsWireframe, setup, compare }) => {
      setup.shadows = false;
      const { interleaveAttributes, deinterleaveGeometry } =
        await import('three/addons/utils/BufferGeometryUtils.js');
      const interleaved = (geometry) => {
        const { position, normal, uv } = geometry.attributes;
        const woven = interleaveAttributes([uv, position, normal]);
        ['uv', 'position', 'normal'].forEach((name, k) => geometry.setAttribute(name, woven[k]));
        return geometry;
      };
      const unindexed = (geometry) => geometry.toNonIndexed();
      const forms = [
        (each) => each,
        unindexed,
        interleaved,
        (each) => interleaved(unindexed(each)),
      ];
      const { parts, model } = makePooled(12, (geometry, k) =>
        (forms[k >> 1] ?? quantized)(geometry),
      );
      let draws = 0;
      model.onBeforeRender = () => draws++;
      const results = [compare(model, parts)];
      const drawsOfFrame = draws;
      for (const { geometry } of parts.children.slice(2)) geometry.rotateZ(1).scale(0.8, 0.8, 0.8);
      results.push(compare(model, parts));
      for (const { material } of parts.children) showAsWireframe(material);
      // Older releases make a wrong wireframe of a plain mesh that is interleaved and has no index.
      const plain = parts.clone();
      for (const part of plain.children)
        deinterleaveGeometry((part.geometry = part.geometry.clone()));
      results.push(compare(model, plain));
      return { results, draws: drawsOfFrame };
    },
  );
  assertAlike(results);
  // Two materials, each with floats and with small integers.
  assert.is(draws, 4);
});

test('with and without WEBGL_multi_draw, the picture is the same', async ({ inPage }) => {
  const [usual, hidden] = await inPage(
    async ({ makePooled, withStage, withoutMultiDraw, showAsWireframe, backend, spyOn }) => {
      const draw = ({ renderer, compare, show, setup }) => {
        const { parts, model } = makePooled();
        const results = [compare(model, parts)];
        showAsWireframe(parts.children[0].material);
        results.push(compare(model, parts));

        const gl = backend === 'webgpu' ? undefined : renderer.getContext();
        const extension = gl?.getExtension('WEBGL_multi_draw');
        const multiDraws = extension ? spyOn(extension, 'multiDrawElementsInstancedWEBGL') : [];
        setup.shadows = model.castShadow = false;
        for (const part of parts.children) part.castShadow = false;
        show(model);
        return { results, offered: Boolean(extension), multiDraws: multiDraws.length };
      };
      return [await withStage(draw), await withoutMultiDraw(() => withStage(draw))];
    },
  );
  assertAlike([...usual.results, ...hidden.results]);
  assert.is(usual.multiDraws, usual.offered ? 2 : 0);
  assert.not(hidden.offered);
});

test('a kind with more instances than one range holds draws them all', async ({ inPage }) => {
  const results = await inPage(
    async ({ THREE, InstanceBufferModel, bufferOf, withStage, withoutMultiDraw }) => {
      const material = new THREE.MeshBasicMaterial();
      const tiles = [new THREE.PlaneGeometry(0.07, 0.07), new THREE.CircleGeometry(0.3, 5)].map(
        (geometry) => new THREE.Mesh(geometry.rotateX(-Math.PI / 2), material),
      );
      const rows = [
        Array.from({ length: 2 * 4096 + 808 }, (_, i) => ({
          x: (i % 100) * 0.07 - 3.5,
          y: 1,
          z: Math.floor(i / 100) * 0.07 - 3,
          r: i / 9000,
        })),
        [-2, 0, 2].map((x) => ({ x, y: 2, g: 0, kind: 1 })),
      ];
      const plain = new THREE.Group();
      rows.forEach((own, kind) => {
        const mesh = new THREE.InstancedMesh(tiles[kind].geometry, material, own.length);
        own.forEach(({ x, y, z = 0, r = 1, g = 1 }, i) => {
          mesh.setMatrixAt(i, new THREE.Matrix4().setPosition(x, y, z));
          mesh.setColorAt(i, new THREE.Color().setRGB(r, g, 1));
        });
        plain.add(mesh);
      });
      const model = new InstanceBufferModel(bufferOf(rows.flat()), tiles);
      const draw = ({ compare, setup }) => ((setup.shadows = false), compare(model, plain));
      return [await withStage(draw), await withoutMultiDraw(() => withStage(draw))];
    },
  );
  assertAlike(results);
});

test('two renderers both see every edit, and one carries on when the other has gone', async ({
  inPage,
}) => {
  const results = await inPage(async ({ makePooled, addKind, coneAfter, withStage, ...one }) => {
    const pooled = makePooled();
    const { parts, model } = pooled;
    const stretch = (k) => parts.children[k].geometry.scale(1.5, 1.5, 1.5);
    const results = [];
    const check = (...stages) => {
      for (const { setup, compare } of stages) {
        setup.shadows = false;
        // Copies, since one WebGPURenderer can miss an edit to a plain mesh that another has drawn.
        const copies = parts.clone();
        for (const copy of copies.children) copy.geometry = copy.geometry.clone();
        results.push(compare(model, copies));
      }
    };
    check(one);
    await withStage((other) => {
      stretch(0);
      check(other);
      // Each renderer has now missed an edit that the other has sent.
      for (const [k, stage] of [one, other, other, one].entries()) {
        stretch(k + 1);
        check(stage);
      }
      addKind(pooled, coneAfter(500), 0, 3, 0);
      check(other, one, other);
    });
    stretch(6);
    check(one);
    addKind(pooled, coneAfter(5000), 2, 3, 0);
    check(one);
    return results;
  });
  assertAlike(results);
});

test('after a lost context it draws all that was edited and added meanwhile', async ({
  inPage,
}) => {
  const results = await inPage(
    async ({ makePooled, addKind, coneAfter, backend, contextSwitch, withStage, ...stage }) => {
      const pooled = makePooled();
      const { parts, model } = pooled;
      const edit = (k) => parts.children[k].geometry.scale(1.5, 1.5, 1.5);
      const check = ({ compare }) => compare(model, parts);
      const whileLost = () => (edit(0), model.getBounds(new stage.THREE.Box3()));
      const afterwards = (restored) => {
        const results = [check(restored)];
        edit(1);
        results.push(check(restored));
        addKind(pooled, coneAfter(500), 0, 3, 0);
        return [...results, check(restored)];
      };

      // WebGPURenderer never recovers from a loss, so a program makes a new one.
      if (backend !== 'webgl') {
        const before = await withStage(check);
        whileLost();
        return [before, ...afterwards(stage)];
      }
      const before = check(stage);
      const context = contextSwitch(stage.gl);
      await context.lose();
      whileLost();
      await context.restore();
      stage.gl.getError();
      return [before, ...afterwards(stage)];
    },
  );
  assertAlike(results);
});

test.run();
