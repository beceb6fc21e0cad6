/** Takes a file that is chosen, or dropped anywhere on the page. It keeps one that comes too early. */
export class FilePicker {
  hasDelivered = false;
  #input = Object.assign(document.createElement('input'), { type: 'file' });
  /** @type {File | undefined} */
  #waiting;
  /** @type {((file: File) => void) | undefined} */
  #onFile;

  /** @param {string} accept the extensions to offer */
  constructor(accept) {
    const input = Object.assign(this.#input, { accept });
    input.onchange = () => {
      this.#take(input.files?.[0]);
      // So that choosing the same file again is a change.
      input.value = '';
    };
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      // Otherwise the browser would open the file.
      if (event.dataTransfer?.files.length) event.preventDefault();
      this.#take(event.dataTransfer?.files[0]);
    });
  }

  /** @param {File} [file] */
  #take(file) {
    if (!file) return;
    this.#waiting = this.#onFile ? undefined : file;
    this.hasDelivered ||= Boolean(this.#onFile);
    this.#onFile?.(file);
  }

  choose() {
    this.#input.click();
  }

  /** @param {(file: File) => void} onFile */
  deliverTo(onFile) {
    this.#onFile = onFile;
    this.#take(this.#waiting);
  }
}
