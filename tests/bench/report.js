/** Puts results into words. */

export const figure = (value) =>
  Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 5 });

export const timing = ({ median, spread }) =>
  `${figure(median)} ms${spread === undefined ? '' : ` ±${Math.round((100 * spread) / median)}%`}`;

export const growth = ({ values }) => values[2] / values[1];

/** Empty where there is nothing to meet. */
export function verdict(row) {
  if (row.kind === 'race') {
    if (row.ratio < 1) return row.target && row.ratio >= row.target ? 'lost, met' : 'lost';
    return row.target === null ? '' : row.ratio >= row.target ? 'met' : 'missed';
  }
  if (row.limit === null) return '';
  if (row.atLeast) return row.value >= row.limit ? 'met' : 'missed';
  if (row.slack)
    return row.ours.median <= row.limit * row.theirs.median + row.slack ? 'met' : 'missed';
  return (row.kind === 'scale' ? growth(row) : row.value) <= row.limit ? 'met' : 'missed';
}

export function describeRow(row) {
  const details = {
    race: () =>
      `${timing(row.ours)} against ${timing(row.theirs)} (${row.peer}): ${figure(row.ratio)}×` +
      (row.target ? `, target ${row.target}×` : ''),
    overhead: () =>
      `${timing(row.ours)} against ${timing(row.theirs)} (${row.peer}): ${figure(row.value)}× as long` +
      (row.limit ? `, at most ${row.limit}×${row.slack ? ` and ${row.slack} ms` : ''}` : ''),
    budget: () =>
      `${figure(row.value)} ${row.unit}${row.limit === null ? '' : `, at ${row.atLeast ? 'least' : 'most'} ${row.limit}`}`,
    scale: () =>
      `${row.values.map(figure).join(' / ')} at 10k / 1M / 10M: ${figure(growth(row))}×, at most ${row.limit}×`,
  };
  return `${verdict(row).padEnd(7)}${row.work.padEnd(52)}${details[row.kind]()}`;
}
