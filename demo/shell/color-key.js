/**
 * A line of coloured dots, each with its name.
 * @param {Record<string, string>} colors in CSS, by name
 */
export function createColorKey(colors) {
  const key = Object.assign(document.createElement('figcaption'), { className: 'key' });
  for (const [name, color] of Object.entries(colors)) {
    key
      .appendChild(Object.assign(document.createElement('span'), { textContent: name }))
      .style.setProperty('--color', color);
  }
  return key;
}
