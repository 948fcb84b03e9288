import { useSyncExternalStore } from "react";
import { request } from "./client";
import { graphql } from "./graphql";
import { cache } from "./hooks";
import { storedKey, storeKey } from "./key";

const changed = "winegraph:key";

const Ping = graphql(`query Ping { version }`);

/** Keeps a key if the server accepts it. */
export async function signIn(key: string): Promise<void> {
  await request(Ping, {}, { key });
  storeKey(key);
  keyChanged();
}

/** Drops the key, and the drafts with it. */
export function signOut(): void {
  sessionStorage.clear();
  keyChanged();
}

export function keyChanged(): void {
  dispatchEvent(new Event(changed));
  void cache.invalidateQueries();
}

function subscribe(listener: () => void) {
  addEventListener(changed, listener);
  return () => removeEventListener(changed, listener);
}

export function useSignedIn(): boolean {
  return useSyncExternalStore(subscribe, () => storedKey() !== null);
}
