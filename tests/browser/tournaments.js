export const action = (page, name) => page.locator(`[data-action="${name}"]:visible`);

/** Makes a tournament through the API. Its players are numbered from 1, in the order of `names`. */
export async function hold(server, names, settings = {}) {
  const api = `${server.url}/api/tournaments`;
  const post = async (path, body) => (await fetch(api + path, { method: "POST", body: JSON.stringify(body) })).json();
  const { id, token, code, watch_id } = await post("", { game: "kalah", ...settings });
  const [url, tokens] = [`${server.url}/t/${id}`, []];
  for (const name of names) tokens.push((await post(`/${id}/players`, { name })).token);
  const change = (change) => post(`/${id}/changes`, { token, change });
  const games = async () => (await (await fetch(`${api}/${id}`)).json()).rounds.at(-1);
  return {
    id,
    token,
    code,
    url,
    wall: `${server.url}/t/${watch_id}`,
    linkOf: (player) => `${url}#seat=${tokens[player - 1]}`,
    start: (round) => post(`/${id}/rounds`, { token, round }),
    next: () => post(`/${id}/next`, { token }),
    change,
    games,
    /** Gives the same result to every game of the present round that has begun. */
    async decide(round, winner) {
      for (const { number, watch_id } of await games())
        if (watch_id) await change({ type: "result", round, number, winner });
    },
    async organise(page) {
      await page.goto(`${url}#organiser=${token}`);
      await page.locator(".desk").waitFor();
      return page;
    },
  };
}
