// Browsers may block or fill up localStorage, so nothing here throws.

const PREFIX = "siembra.";

/** @param {string} key */
export function readStored(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * A stored JSON array. A damaged one counts as empty.
 * @param {string} key
 * @returns {any[]}
 */
export function readList(key) {
  try {
    return [...JSON.parse(readStored(key) ?? "[]")];
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @param {string} value
 * @returns {boolean} whether it was kept
 */
export function store(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function unstore(key) {
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Blocked storage holds nothing to remove.
  }
}

/**
 * Calls back when another tab changes the key.
 * @param {string} key
 * @param {() => void} onChange
 */
export function watchStored(key, onChange) {
  addEventListener("storage", (event) => {
    if (event.key === PREFIX + key) onChange();
  });
}

/** @type {Record<string, string>} what this page has kept in its history entry, for back.js to carry to another */
export const keptInTab = {};

/**
 * Reads from the tab's history entry, which outlives a reload even where storage is blocked.
 * @param {string} key
 * @returns {string | null}
 */
export function readFromTab(key) {
  return history.state?.[key] ?? null;
}

/**
 * @param {string} key
 * @param {string} value
 */
export function keepInTab(key, value) {
  keptInTab[key] = value;
  history.replaceState({ ...history.state, [key]: value }, "");
}
