interface KeyUser {
  toggleKey: string | null;
  toggle(): void;
  /** Says whether it used the key, so that the browser should not. */
  press(event: KeyboardEvent): boolean;
}

/**
 * Keeps the keys that are pressed in `root` from the page, until the returned function is called.
 * It listens where an event starts, so as to come before a game's capturing listeners too.
 */
export function claimKeys(root: ShadowRoot, user: KeyUser): () => void {
  /** A key that went down in the game must also come up there, or the player would run on for ever. */
  const claimed = new Set<string>();

  function down(event: KeyboardEvent): void {
    const isInside = root.activeElement !== null;
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    // With Shift the key types `~`, which a value may need.
    const toggles =
      event.code === user.toggleKey &&
      !isModified &&
      (isInside ? event.key !== "~" : !isTyping(event));
    const isHeld = event.repeat && claimed.has(event.code);
    if (!event.repeat) claimed[isInside || toggles ? "add" : "delete"](event.code);
    if (!isInside && !toggles && !isHeld) return;
    event.stopImmediatePropagation();
    if (toggles && !event.repeat) user.toggle();
    const isGames = event.repeat && !isHeld;
    if (toggles || isGames || (isInside && !event.isComposing && user.press(event))) {
      event.preventDefault();
    }
  }

  function typed(event: KeyboardEvent): void {
    if (root.activeElement) event.stopImmediatePropagation();
  }

  function up(event: KeyboardEvent): void {
    if (claimed.delete(event.code)) event.stopImmediatePropagation();
  }

  const listeners = new AbortController();
  const options = { capture: true, signal: listeners.signal };
  const view = root.ownerDocument.defaultView!;
  view.addEventListener("keydown", down, options);
  view.addEventListener("keypress", typed, options);
  view.addEventListener("keyup", up, options);
  return () => listeners.abort();
}

/** Whether the key would put a character into one of the page's own text boxes. */
function isTyping(event: KeyboardEvent): boolean {
  const [target] = event.composedPath() as Partial<HTMLElement>[];
  const isCharacter = event.key.length === 1 || event.key === "Dead";
  return isCharacter && (target?.matches?.(":read-write") ?? false);
}
