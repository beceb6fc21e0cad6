/**
 * The object that a map holds for `key`, made first if there is none.
 * @template K, V
 * @param {{get(key: K): V | undefined, set(key: K, value: V): unknown}} map
 * @param {K} key
 * @param {(key: K) => V} make
 */
export function remember(map, key, make) {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make(key)));
  return value;
}
