// Back closes what is open before it leaves the page. While anything is, the history has one entry more.

import { keptInTab } from "./storage.js";

/** @type {(() => void)[]} how to close each thing that is open, the topmost last */
const open = [];
/** @type {(() => void)[]} */
const waiting = [];
let isOnExtraEntry = false;
let isLeavingIt = false;

function settle() {
  if (isLeavingIt) return;
  if (open.length > 0 && !isOnExtraEntry) {
    history.pushState({ ...history.state, extra: true }, "");
    isOnExtraEntry = true;
  } else if (open.length === 0 && isOnExtraEntry) {
    isLeavingIt = true;
    history.back();
  } else {
    for (const resolve of waiting.splice(0)) resolve();
  }
}

/**
 * @param {() => void} close
 * @returns {() => void} to call once it has closed, by whatever means
 */
export function closeOnBack(close) {
  open.push(close);
  settle();
  return () => {
    if (open.includes(close)) open.splice(open.indexOf(close), 1);
    // One sheet often gives way to another, which can have its entry.
    setTimeout(settle);
  };
}

/** @returns {Promise<void>} once the entry of whatever has closed is gone. A step back would undo going elsewhere */
export function historySettled() {
  return new Promise((resolve) => {
    waiting.push(resolve);
    setTimeout(settle);
  });
}

export function followBack() {
  addEventListener("popstate", () => {
    if (isOnExtraEntry) {
      history.replaceState({ ...history.state, ...keptInTab, extra: false }, "");
      if (!isLeavingIt) open.pop()?.();
    }
    isLeavingIt = false;
    isOnExtraEntry = Boolean(history.state?.extra);
    settle();
  });
  // A reload closes everything, but keeps the entry.
  isOnExtraEntry = Boolean(history.state?.extra);
  if (isOnExtraEntry) Object.assign(keptInTab, history.state);
  settle();
}
