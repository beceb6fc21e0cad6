import { warnOnce } from '../../base/warn.js';
import { readKinds, storeOf } from '../../for-adapters.js';

/** @import { InstanceBuffer } from '../../index.js' */
/** @import { Catalog } from './catalog.js' */

/**
 * Returns a check to run for each frame. It warns of instances whose kind was never given a model,
 * which would otherwise just be missing from the picture. It reads only what has changed.
 * @param {string} name of the class
 * @param {InstanceBuffer} instances
 * @param {Catalog} catalog
 */
export function unknownKindsCheck(name, instances, catalog) {
  const store = storeOf(instances);
  let [version, placementVersion, warned] = [0, -1, !catalog.byKind];
  return () => {
    if (warned || store.placementVersion === placementVersion) return;
    const changes = instances.changesSince(version);
    ({ version, placementVersion } = store);
    for (let i = 0; i < changes.length; i += 2) {
      const kind = catalog.firstUnknown(readKinds(name, store, changes[i], changes[i + 1]));
      if (kind === undefined) continue;
      warned = true;
      return warnOnce(
        `${name}: kind ${kind} has no model, so its instances are not drawn; call setModel(${kind}, model), or with null if that is meant`,
      );
    }
  };
}
