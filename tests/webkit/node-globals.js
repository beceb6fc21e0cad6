/** What the core suites take from Node, for a bundle of them. */
export { Buffer } from 'buffer';
export const process = { env: {} };
