/**
 * A stand-in for a WebGL2 context that draws nothing, and counts the objects that are alive. As in a
 * browser, an object goes when it is deleted or when nobody holds it.
 */
export function fakeGl() {
  const live = new Set();
  const forgotten = new FinalizationRegistry((id) => live.delete(id));
  let lastId = 0;
  let lastSize = 0;
  const known = {
    live,
    forgotten,
    canvas: new EventTarget(),
    isContextLost: () => false,
    getParameter: (name) => (name === 'MAX_TEXTURE_SIZE' ? 2048 : 16),
    bufferData: (_, contents) => (lastSize = contents.byteLength ?? contents),
    getBufferParameter: () => lastSize,
    getProgramParameter: () => true,
  };
  const create = () => {
    const object = { id: ++lastId };
    live.add(object.id);
    forgotten.register(object, object.id);
    return object;
  };
  return new Proxy(known, {
    get(_, name) {
      if (name in known || typeof name !== 'string') return known[name];
      if (name.startsWith('create')) return create;
      if (name.startsWith('delete')) return (object) => live.delete(object?.id);
      return /^[A-Z]/.test(name) ? name : () => {};
    },
  });
}
