/**
 * Takes a file that is dropped anywhere on the page. Returns a function that asks for one instead.
 * @param {string} accept the extension to offer
 * @param {(file: File) => void} onFile
 * @param {AbortSignal} signal
 */
export function watchForFile(accept, onFile, signal) {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept });
  input.onchange = () => {
    if (input.files?.length) onFile(input.files[0]);
    // So that choosing the same file again is a change.
    input.value = '';
  };
  /** @param {DragEvent} event */
  const onDrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    onFile(file);
  };
  addEventListener('dragover', (event) => event.preventDefault(), { signal });
  addEventListener('drop', onDrop, { signal });
  return () => input.click();
}
