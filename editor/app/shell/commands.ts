// The commands, defined once for the menus, the toolbar and the keyboard.
import { focusedIn, shortcutKey, type MenuItem } from "../../inspector/internal.js";
import type { App } from "../app.js";
import { copySelection, paste } from "../store/clipboard.js";
import { saveAsCopy, discard, namesOf, openDocument } from "../store/documents.js";
import { deleteSelection, duplicateSelection } from "../store/entities.js";
import { ensureSettings } from "../store/settings.js";
import { chooseImport, newPrefab, newScene } from "./creating.js";
import { askName } from "./dialogs.js";
import { openPicker } from "./picker.js";
import { build, save } from "./saving.js";

/** Applies pending text, since a text box commits only on blur. */
function commitTyping(): void {
  const active = focusedIn(document);
  active?.blur();
  active?.focus({ preventScroll: true });
}

function fileCommands(app: App) {
  const { editor } = app;
  const { stage } = editor.focus;
  const unsaved = editor.disk.unsaved(editor.documents);
  const open = (): void => {
    const options = (["scene", "prefab"] as const).flatMap((detail) =>
      namesOf(editor, detail).map((label) => {
        return { label, detail, pick: () => openDocument(editor, label) };
      }),
    );
    openPicker(document.querySelector(".menus")!, "Open", options, "There are no scenes yet.");
  };
  const saveTo = (name: string): unknown => saveAsCopy(editor, stage!, name) && save(app);
  const saveAs = (): unknown => askName(editor, ["Save as", "Save"], stage!, saveTo);
  const settings = (): unknown =>
    editor.change("Create settings", () => ({ document: ensureSettings(editor), ids: [] }));
  const startBuild = (): unknown => build(app).catch((error: unknown) => editor.fail(error));
  return {
    newScene: { label: "New scene…", keys: "Alt+N", run: () => newScene(editor) },
    open: { label: "Open…", keys: "Ctrl+O", run: open },
    save: { label: "Save", keys: "Ctrl+S", run: () => save(app) },
    saveAs: { label: "Save as…", keys: "Ctrl+Shift+S", run: stage !== undefined && saveAs },
    discard: {
      label: "Discard unsaved changes",
      run: unsaved.length > 0 && (() => discard(editor, unsaved)),
    },
    import: { label: "Import…", run: () => chooseImport(app) },
    settings: { label: "Game settings", run: settings },
    build: { label: "Build", keys: "Ctrl+B", run: !app.busy && startBuild },
  };
}

function editCommands(app: App) {
  const { editor, clipboard } = app;
  const { history, focus } = editor;
  const onSelection = (run: () => unknown): MenuItem["run"] => focus.ids.length > 0 && run;
  const restore = (verb: string, keys: string, side: "before" | "after"): MenuItem => {
    const step = (side === "before" ? history.done : history.undone).at(-1);
    const label = step ? `${verb} ${step.label.replace(/^./, (c) => c.toLowerCase())}` : verb;
    return { label, keys, run: step && (() => editor.restore(side)) };
  };
  const ask = (panel: string, request: "rename" | "search" | "frame") => (): void => {
    app.layout.show(panel);
    app.requests.send(request);
  };
  const copy = (): unknown => (app.clipboard = copySelection(editor));
  const cut = (): void => {
    copy();
    deleteSelection(editor);
  };
  const all = (): void => editor.select(editor.tree.entities);
  return {
    undo: restore("Undo", "Ctrl+Z", "before"),
    redo: restore("Redo", "Ctrl+Shift+Z", "after"),
    cut: { label: "Cut", keys: "Ctrl+X", run: onSelection(cut) },
    copy: { label: "Copy", keys: "Ctrl+C", run: onSelection(copy) },
    paste: { label: "Paste", keys: "Ctrl+V", run: clipboard && (() => paste(editor, clipboard)) },
    duplicate: {
      label: "Duplicate",
      keys: "Ctrl+D",
      run: onSelection(() => duplicateSelection(editor)),
    },
    rename: { label: "Rename", keys: "F2", run: onSelection(ask("hierarchy", "rename")) },
    delete: { label: "Delete", keys: "Delete", run: onSelection(() => deleteSelection(editor)) },
    selectAll: { label: "Select all", keys: "Ctrl+A", run: all },
    find: { label: "Find", keys: "Ctrl+F", run: ask("hierarchy", "search") },
    frame: { label: "Frame in the viewport", keys: "F", run: ask("viewport", "frame") },
    makePrefab: { label: "Make a prefab…", run: onSelection(() => newPrefab(app)) },
  };
}

/** The commands, with their current labels and enabled states. */
export function commandsOf(app: App) {
  const { playMode } = app;
  const play = (): void => {
    app.layout.show("viewport");
    if (playMode.isPlaying) playMode.stop();
    else playMode.play();
  };
  return {
    ...fileCommands(app),
    ...editCommands(app),
    play: { label: playMode.isPlaying ? "Stop" : "Play", keys: "Ctrl+P", run: play },
    translate: { label: "Move", keys: "W", run: () => app.setTools({ mode: "translate" }) },
    rotate: { label: "Rotate", keys: "E", run: () => app.setTools({ mode: "rotate" }) },
    scale: { label: "Scale", keys: "R", run: () => app.setTools({ mode: "scale" }) },
  } satisfies Record<string, MenuItem>;
}

const ALIASES: Partial<Record<string, string>> = { "Ctrl+Y": "Ctrl+Shift+Z", Backspace: "Delete" };
/** Shortcuts that also work in a text box, and while the game has the keyboard. */
const GLOBAL_SHORTCUTS = ["Ctrl+S", "Ctrl+Shift+S", "Ctrl+O", "Ctrl+P", "Ctrl+B"];

/** The keys of an event as a menu shows them, such as "Ctrl+Shift+Z". */
export function keysOf(event: KeyboardEvent): string {
  const { ctrlKey, metaKey, altKey, shiftKey } = event;
  const name = shortcutKey(event);
  const parts = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift", name];
  const keys = parts.filter(Boolean).join("+");
  return ALIASES[keys] ?? keys;
}

export function handleShortcut(app: App, event: KeyboardEvent): void {
  if (event.defaultPrevented) return;
  const keys = keysOf(event);
  if (document.querySelector("dialog[open], .popup")) {
    // The browser would offer to save or print the page.
    if (GLOBAL_SHORTCUTS.includes(keys)) event.preventDefault();
    return;
  }
  if (!GLOBAL_SHORTCUTS.includes(keys)) {
    const target = event.composedPath()[0] as Element;
    const isTyping = target.matches("input:not([type=checkbox]), textarea, [contenteditable]");
    // A key that is pressed in another panel must not delete the selection, say.
    const isAside = (event.target as Element).closest(
      ".inspector, .browser, .console, .custom, .graph",
    );
    if (isTyping || ((isAside || app.playMode.isPlaying) && !keys.startsWith("Ctrl"))) return;
    if (keys === "Ctrl+C" && !getSelection()?.isCollapsed) return;
  } else commitTyping();
  const command = Object.values<MenuItem>(commandsOf(app)).find((each) => each.keys === keys);
  if (!command) return;
  event.preventDefault();
  if (command.run) command.run();
}
