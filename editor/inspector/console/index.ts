import type { Cvars, CvarStore } from "../../../runtime/cvars/index.js";
import { describeProblem } from "../../../runtime/internal.js";
import type { Theme } from "../mount.js";
import { consoleStyles } from "../styles/console.js";
import { styleSheet } from "../styles/css.js";
import { theme as themeStyles } from "../styles/theme.js";
import { focusedIn } from "../focus.js";
import { History } from "./history.js";
import { captureKeys } from "./keys.js";
import { Log } from "./log.js";
import { Prompt } from "./prompt.js";

/** The options of `mountConsole`. */
export interface ConsoleOptions {
  /** The cvars from `createCvars`. */
  cvars: Cvars;
  /** Makes the console fill its element and stay open, instead of dropping down over the page. */
  inline?: boolean | undefined;
  /** The `KeyboardEvent.code` that toggles the console: `"Backquote"` by default, `null` for none. */
  key?: string | null | undefined;
  /** Defaults to `"dark"`, or to `"auto"` for an inline console. */
  theme?: Theme | undefined;
  /** Keeps what was typed from one run to the next, as in `localStore("history")`. */
  history?: CvarStore | undefined;
  /** Called when the console opens or closes, so that a game can pause. */
  onToggle?: ((isOpen: boolean) => void) | undefined;
}

/** A mounted console, as `mountConsole` returns it. */
export interface GameConsole {
  readonly isOpen: boolean;
  /** Opens or closes the console. An inline console stays open, and opening it takes the focus. */
  toggle(open?: boolean): void;
  /** Adds a message as plain text. A repeat of the last message raises its count instead. */
  print(text: string, level?: "info" | "warning" | "error"): void;
  setTheme(theme: Theme): void;
  destroy(): void;
}

const CLEAR_USAGE = "clear                  Empties the console";

/**
 * Adds a console for cvars to `element`. The console also prints the warnings of `cvars.onWarning`.
 * @example
 * ```ts
 * const gameConsole = mountConsole(document.body, { cvars: createCvars(registry) });
 * gameConsole.print("Level loaded");
 * ```
 */
export function mountConsole(element: Element | ShadowRoot, options: ConsoleOptions): GameConsole {
  const { cvars, inline = false, key = "Backquote", onToggle } = options;
  const page = element.ownerDocument;
  const host = page.createElement("reflectory-console");
  host.dataset.theme = options.theme ?? (inline ? "auto" : "dark");
  host.dataset.place = inline ? "inline" : "over";
  host.role = "region";
  host.ariaLabel = "Console";
  host.hidden = !inline;
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [themeStyles, consoleStyles].map(styleSheet);

  const log = new Log(page);
  const history = new History(options.history, (fault) => log.add(fault, "warning"));
  const prompt = new Prompt(page, cvars, history, run);
  root.append(log.element, prompt.element);
  element.append(host);
  let opener: HTMLElement | null = null;

  function run(line: string): void {
    const command = line
      .trim()
      .toLowerCase()
      .replace(/^[/\\]/, "");
    if (command === "clear") return log.clear();
    log.add(line, "typed");
    if (command !== "help clear") {
      for (const { text, level } of cvars.exec(line)) log.add(text, level);
    }
    if (command === "help" || command === "help clear") log.add(CLEAR_USAGE, "info");
    log.showEnd();
  }

  function toggle(open = Boolean(host.hidden)): void {
    const changes = !inline && open === host.hidden;
    const hadFocus = root.activeElement !== null;
    if (changes) host.hidden = !open;
    if (open) {
      if (!hadFocus) opener = focusedIn(page);
      // A locked pointer could not reach the console, and would go on turning the camera.
      if (page.pointerLockElement) page.exitPointerLock();
      prompt.focus();
    } else if (hadFocus) {
      (root.activeElement as HTMLElement | null)?.blur();
      opener?.focus({ preventScroll: true });
    }
    if (changes) onToggle?.(open);
  }

  const stopKeys = captureKeys(root, {
    toggleKey: inline ? null : key,
    toggle: () => toggle(),
    refocus() {
      if (!inline && !host.hidden) toggle(true);
    },
    press(event) {
      if (event.key === "Escape" && !inline) toggle(false);
      else if (event.key === "PageUp" || event.key === "PageDown") log.page(event.key === "PageUp");
      else return prompt.press(event);
      return true;
    },
  });
  log.element.addEventListener("click", () => {
    if (!String(page.getSelection())) prompt.focus();
  });
  const stopWarnings = cvars.onWarning((warning) => log.add(describeProblem(warning), "warning"));

  return {
    get isOpen(): boolean {
      return !host.hidden;
    },
    toggle,
    print: (text, level = "info") => log.add(String(text), level),
    setTheme: (next) => void (host.dataset.theme = next),
    destroy(): void {
      toggle(false);
      stopKeys();
      stopWarnings();
      host.remove();
    },
  };
}
