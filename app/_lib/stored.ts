import { useSyncExternalStore } from "react";
import { THEME_KEY, type Theme } from "./theme";

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    removeEventListener("storage", listener);
  };
}

/** Keeps text in this browser; empty text removes it. */
export function store(key: string, value: string): void {
  if (value) localStorage.setItem(key, value);
  else localStorage.removeItem(key);
  for (const listener of listeners) listener();
}

export function readStored(key: string): string {
  return localStorage.getItem(key) ?? "";
}

/** Text that survives a reload and is the same in every tab. */
export function useStored(key: string): string {
  return useSyncExternalStore(
    subscribe,
    () => readStored(key),
    () => "",
  );
}

export function setTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  store(THEME_KEY, theme);
}
