/** The caller's geometry for one level of detail, with instance attributes added. */
export class LevelGeometry {
    /**
     * @param {BufferGeometry} original
     * @param {number} level
     */
    constructor(original: BufferGeometry, level: number);
    geometry: InstancedBufferGeometry;
    /** Around the vertices, and the caller's `boundingBox` if there is one. */
    box: Box3;
    /** Takes over what the caller has changed. */
    follow(): void;
    /**
     * three.js uploads a geometry's attributes before it says which view it is drawing. So every
     * feed's buffer is listed, under a name that no shader has.
     * @param {Feed[]} feeds
     */
    listFeeds(feeds: Feed[]): void;
    /**
     * Makes the next draw show this feed's instances.
     * @param {Feed} feed
     */
    select(feed: Feed): void;
    #private;
}
import { InstancedBufferGeometry } from 'three';
import { Box3 } from 'three';
import type { Feed } from './feed.js';
import type { BufferGeometry } from 'three';
