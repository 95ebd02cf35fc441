/** Runs in the page. The seeds that it shows. */
export function readBoard() {
  const seeds = (selector) => Array.from(document.querySelectorAll(selector), (one) => Number(one.dataset.seeds));
  const bySide = (read) => ({ south: read("south"), north: read("north") });
  return {
    pits: bySide((side) => seeds(`button[data-side="${side}"]`)),
    stores: bySide((side) => seeds(`[data-store="${side}"]`)[0]),
  };
}
