// Every address is built from the page's own, so the site works under any name and sub-path.

const { root = "./", build = "" } = document.documentElement.dataset;

/** The build of the files that this page was served with. */
export const BUILD = build;

/** @param {string} path relative to the site's root */
export function siteUrl(path) {
  return new URL(root + path, location.href);
}

/** @param {string} id */
export function roomUrl(id) {
  return siteUrl(`r/${id}`);
}
