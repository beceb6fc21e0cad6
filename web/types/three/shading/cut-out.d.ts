/**
 * In a map with an alpha test, a pixel takes in at most this share of the width. In coarser mipmaps the
 * alpha of leaves averages out to below the test, and trees go bare.
 */
export const WIDEST_CUT_OUT_SAMPLE: number;
