/** Runs in a page of the site. Starts the engine in a worker as the page does, and makes each call in turn. */
export async function callEngine(calls) {
  const folder = `static/${document.documentElement.dataset.build}`;
  const worker = new Worker(`${folder}/js/engine.js`);
  const call = (name, body) =>
    new Promise((resolve, reject) => {
      const began = performance.now();
      worker.onmessage = ({ data }) => resolve({ ...data, ms: performance.now() - began });
      worker.onerror = reject;
      worker.postMessage({ serial: 0, name, body });
    });
  const loaded = await call("load", await (await fetch(`${folder}/engine.wasm`)).arrayBuffer());
  if (loaded.error) throw new Error(loaded.error.message);
  const replies = [];
  for (const [name, body] of calls) replies.push(await call(name, body));
  worker.terminate();
  return replies;
}
