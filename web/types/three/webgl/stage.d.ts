export function vary(stages: {
    vertex: Stage;
    fragment: Stage;
}, type: string, name: string, value: string): void;
/**
 * Keeps the maps of a material with an alpha test out of their coarsest mipmaps.
 * @param {Stage} fragment
 */
export function keepCoverage(fragment: Stage): void;
export function expand(source: string): string;
export class Stage {
    /** @param {string} source */
    constructor(source: string);
    declarations: string;
    /** These run before the material's `main`. */
    statements: string;
    /** And these after it. A discard that comes last leaves the material's derivatives defined. */
    finalStatements: string;
    source: string;
    replace(pattern: RegExp | string, replacement: string): boolean;
    toString(): string;
}
