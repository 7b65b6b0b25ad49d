import { shortcutKey } from "../shortcut-key.js";

interface KeyHandler {
  toggleKey: string | null;
  toggle(): void;
  /** Takes the focus back, if the console is open over the page. */
  refocus(): void;
  /** Returns whether the key was handled, which prevents the browser's default. */
  press(event: KeyboardEvent): boolean;
}

/**
 * Hides the keys pressed in `root` from the page, until the returned function is called. It captures
 * on the window, so as to come before a game's capturing listeners too.
 */
export function captureKeys(root: ShadowRoot, handler: KeyHandler): () => void {
  /** The keys that went down here. Any other must come up in the game, or stay held there for ever. */
  const captured = new Set<string>();

  function down(event: KeyboardEvent): void {
    if (!root.activeElement && !isForPage(event)) handler.refocus();
    const isInside = root.activeElement !== null;
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    // With Shift the key types `~`, which a value may need.
    const toggles =
      event.code === handler.toggleKey &&
      !isModified &&
      (isInside ? event.key !== "~" : !isTyping(event));
    const isHeld = event.repeat && captured.has(event.code);
    if (!event.repeat) captured[isInside || toggles ? "add" : "delete"](event.code);
    if (!isInside && !toggles && !isHeld) return;
    event.stopImmediatePropagation();
    if (toggles && !event.repeat) handler.toggle();
    const isHeldInGame = event.repeat && !isHeld;
    if (toggles || isHeldInGame || (isInside && !event.isComposing && handler.press(event))) {
      event.preventDefault();
    }
  }

  function typed(event: KeyboardEvent): void {
    if (root.activeElement) event.stopImmediatePropagation();
  }

  function up(event: KeyboardEvent): void {
    if (captured.delete(event.code)) event.stopImmediatePropagation();
  }

  const listeners = new AbortController();
  const options = { capture: true, signal: listeners.signal };
  const view = root.ownerDocument.defaultView!;
  view.addEventListener("keydown", down, options);
  view.addEventListener("keypress", typed, options);
  view.addEventListener("keyup", up, options);
  return () => listeners.abort();
}

/** Whether the key works one of the page's own controls, or copies the text that is selected there. */
function isForPage(event: KeyboardEvent): boolean {
  const [target] = event.composedPath() as Partial<HTMLElement>[];
  const key = shortcutKey(event);
  if (["Control", "Meta", "Shift"].includes(key)) return true;
  if (key === "C" && (event.ctrlKey || event.metaKey)) return true;
  const operates = /^(Tab|Enter| |Arrow\w+)$/.test(key);
  return (
    target?.matches?.(operates ? ":read-write, :enabled, :any-link" : ":read-write, select") ??
    false
  );
}

/** Whether the key would put a character into one of the page's own text boxes. */
function isTyping(event: KeyboardEvent): boolean {
  const [target] = event.composedPath() as Partial<HTMLElement>[];
  const isCharacter = event.key.length === 1 || event.key === "Dead";
  return isCharacter && (target?.matches?.(":read-write") ?? false);
}
