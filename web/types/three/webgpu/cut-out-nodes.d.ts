export function withCoverageKept(node: Value, material: any): any;
export function colorKeepingCoverage(material: any): any;
import type { Value } from '../shading/language.js';
