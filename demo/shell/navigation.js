/** The links at the top of every page, and the page's title. */

const PROJECT = 'instancing-wasm';

/** The scenes that use the library without three.js. They share one page, and a menu. */
export const IN_MENU = {
  Voxels: 'webgl.html#voxels',
  City: 'webgl.html#city',
  Sparks: 'webgl.html#sparks',
};

export const IN_BAR = {
  Forest: 'index.html#forest',
  Campus: 'campus.html',
  Crowd: 'crowd.html',
  Race: 'race.html',
};

/** @type {(tag: string, properties: object, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A server may leave out `index.html`, or just its extension. */
const pageOf = (/** @type {string} */ path) => path.replace(/^.*\/|\.html$/g, '') || 'index';

/**
 * @param {string} name
 * @param {string} address
 */
function linkTo(name, address) {
  const { pathname, hash } = new URL(address, location.href);
  const isThisPage = pageOf(pathname) === pageOf(location.pathname);
  // A bare hash changes the scene without loading the page again.
  const link = element('a', { href: isThisPage && hash ? hash : address }, name);
  if (isThisPage && (!hash || hash === location.hash)) link.ariaCurrent = 'page';
  return link;
}

/** @param {Record<string, string>} addresses by name */
const linksTo = (addresses) =>
  Object.entries(addresses).map(([name, address]) => linkTo(name, address));

function fillHeader() {
  const [inBar, inMenu] = [linksTo(IN_BAR), linksTo(IN_MENU)];
  const currentOf = (/** @type {HTMLElement[]} */ links) =>
    links.find((link) => link.ariaCurrent)?.textContent;
  const plain = element('a', { href: 'build/plain.html' }, 'A page to copy');
  const menu = element(
    'details',
    {},
    element('summary', {}, currentOf(inMenu) ?? 'More'),
    element('div', {}, element('small', {}, 'In plain WebGL2'), ...inMenu, plain),
  );
  const home = linkTo(PROJECT, 'index.html#about');
  home.prepend(element('img', { src: 'icon.svg', alt: '' }));
  const docs = element('a', { href: 'build/README.html' }, 'Docs');
  document
    .querySelector('header')
    ?.replaceChildren(
      element('h1', {}, home),
      element('nav', { ariaLabel: 'Pages' }, ...inBar, menu, docs),
    );
  document.title = [currentOf([...inBar, ...inMenu]), PROJECT].filter(Boolean).join(' · ');
}

export function showNavigation() {
  fillHeader();
  addEventListener('hashchange', fillHeader);
  /** @param {Event} event */
  const closeMenu = ({ target, type }) => {
    const menu = document.querySelector('nav details');
    if (type === 'keydown' || !menu?.contains(/** @type {Node} */ (target)))
      menu?.removeAttribute('open');
  };
  addEventListener('pointerdown', closeMenu);
  addEventListener('keydown', (event) => event.key === 'Escape' && closeMenu(event));
}
