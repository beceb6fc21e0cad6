/** The bundler puts a file's bytes in the script, since a page that is opened from disk cannot fetch. */
declare module '*.levels' {
  const bytes: Uint8Array;
  export default bytes;
}
