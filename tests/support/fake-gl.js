/** A stand-in for a WebGL2 context that draws nothing, and counts the objects that are alive. */
export function fakeGl() {
  const live = new Set();
  let lastSize = 0;
  const known = {
    live,
    canvas: new EventTarget(),
    isContextLost: () => false,
    getParameter: (name) => (name === 'MAX_TEXTURE_SIZE' ? 2048 : 16),
    bufferData: (_, contents) => (lastSize = contents.byteLength ?? contents),
    getBufferParameter: () => lastSize,
    getProgramParameter: () => true,
  };
  const create = () => {
    const object = {};
    live.add(object);
    return object;
  };
  return new Proxy(known, {
    get(_, name) {
      if (name in known || typeof name !== 'string') return known[name];
      if (name.startsWith('create')) return create;
      if (name.startsWith('delete')) return (object) => live.delete(object);
      return /^[A-Z]/.test(name) ? name : () => {};
    },
  });
}
