/**
 * Loads the running suite again in a frame, and returns its exports. Two sides that share three.js's
 * code would make its calls polymorphic, and slow each other.
 */
export async function inOwnPage() {
  const frame = Object.assign(document.createElement('iframe'), { src: '/' });
  await new Promise((onload) => document.body.append(Object.assign(frame, { onload })));
  return frame.contentWindow.eval(`import('/suite.js')`);
}
