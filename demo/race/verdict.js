/** @import { Result } from './timing.js' */

/** A smaller ratio than this can go either way from one race to the next. */
const CLEAR_LEAD = 1.05;

/** @param {number} ratio */
const times = (ratio) => `${Number(ratio.toPrecision(3)).toLocaleString('en')}×`;

/**
 * Says who has the shortest whole frame, and by how much: we, or the best of the others.
 * @param {Pick<Result, 'name' | 'frame'>[]} results ours first
 */
export function verdictOn([ours, ...others]) {
  const rival = others.reduce((best, each) => (each.frame < best.frame ? each : best));
  const [winner, loser] = ours.frame <= rival.frame ? [ours, rival] : [rival, ours];
  const ratio = loser.frame / winner.frame;
  return ratio >= CLEAR_LEAD
    ? `The winner is ${winner.name}: its whole frame is ${times(ratio)} as fast as that of ${loser.name}.`
    : `A tie: the whole frames of ${ours.name} and ${rival.name} are within 5% of each other.`;
}
