// What one tab remembers across a reload. It is in the tab's history entry, which works even where storage is blocked.

/** What this page has put there, for carrying to another entry of the same page. */
export const keptInTab: Record<string, string> = {};

export function readFromTab(key: string): string | null {
  return history.state?.[key] ?? null;
}

export function keepInTab(key: string, value: string): void {
  keptInTab[key] = value;
  if (readFromTab(key) !== value) history.replaceState({ ...history.state, [key]: value }, "");
}

/** Takes a secret such as `#seat=TOKEN` out of the address before anyone can copy it. It stays in the tab. */
export function takeFromAddress(field: string, characters = "0-9a-f"): string | null {
  // A chat app may have stuck something after it.
  const given = location.hash.match(new RegExp(`[#&]${field}=([${characters}]*)`, "i"))?.[1];
  if (given === undefined) return readFromTab(`given_${field}`) || null;
  const rest = location.hash.replace(new RegExp(`([#&])${field}=[^&]*&?`), "$1").replace(/[#&]$/, "");
  history.replaceState(history.state, "", location.pathname + location.search + rest);
  keepInTab(`given_${field}`, given);
  return given || null;
}

/** For when what `takeFromAddress` gave has been dealt with. */
export const dropFromTab = (field: string): void => keepInTab(`given_${field}`, "");
