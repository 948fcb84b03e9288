// The key lives in session storage: it ends with the tab, so the next program to use this port cannot read it.
const slot = "winegraph.key";

export function storedKey(): string | null {
  return sessionStorage.getItem(slot);
}

export function storeKey(key: string): void {
  sessionStorage.setItem(slot, key);
}

/** Moves the key of a sign-in link out of the address. It reports whether there was one. */
export function takeKeyFromLink(): boolean {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!key) return false;
  history.replaceState(null, "", location.pathname + location.search);
  storeKey(key);
  return true;
}

export function authorization(key = storedKey()): Record<string, string> {
  return key ? { Authorization: `Bearer ${key}` } : {};
}
