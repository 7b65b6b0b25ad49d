// The frame around the panels: menus, toolbar and status line.
import { html, nothing, render, type TemplateResult } from "lit";
import { openMenu, type MenuItem, type MenuItems } from "../../inspector/internal.js";
import type { App } from "../app.js";
import type { Notice } from "../store/editor.js";
import { batched } from "../store/signal.js";
import { commandsOf, handleShortcut } from "./commands.js";
import { entityItems, importInto } from "./creating.js";
import { icon, toolButton, type IconName } from "./icons.js";
import { Layout } from "./layout.js";

/** How long a notice is shown, in milliseconds. An error remains in the console. */
const TOAST_TIME = 8000;

function menusOf(app: App): Record<string, MenuItems> {
  const c = commandsOf(app);
  const { layout } = app;
  return {
    File: [
      [c.newScene, c.open],
      [c.save, c.saveAs, c.discard],
      [c.import, c.settings],
      [c.play, c.build],
    ],
    Edit: [
      [c.undo, c.redo],
      [c.cut, c.copy, c.paste, c.duplicate, c.rename, c.delete],
      [c.selectAll, c.find, c.frame],
    ],
    Create: [entityItems(app), [c.makePrefab]],
    Window: [
      layout.specs.map(({ id, title }) => ({ label: title, run: () => layout.show(id) })),
      [{ label: "Reset the layout", run: () => layout.reset() }],
    ],
  };
}

function toolbar(app: App, unsaved: readonly string[]): TemplateResult {
  const { editor, playMode } = app;
  const c = commandsOf(app);
  const button = (name: IconName, { label, keys, run }: MenuItem, labelled = false): unknown =>
    toolButton(name, label, () => run && run(), { keys, labelled, disabled: !run });
  const menu = (name: string): unknown => {
    const open = ({ currentTarget }: Event): unknown =>
      openMenu(currentTarget as Element, menusOf(app)[name]!);
    const hover = (event: Event): void => {
      const other = document.querySelector<HTMLElement>(".popup.menu");
      other?.remove();
      if (other) open(event);
    };
    return html`<button aria-haspopup="menu" @click=${open} @pointerenter=${hover}>
      ${name}
    </button>`;
  };
  const { stage } = editor.focus;
  const pause = { pressed: playMode.isPaused, disabled: !playMode.isPlaying };
  const mark = html`<span class="unsaved" title=${unsaved.join(", ")}>Unsaved changes</span>`;
  return html`<div class="side">
      <span class="brand">${icon("prefab")}</span>
      <nav class="menus" aria-label="Menus">${["File", "Edit", "Create", "Window"].map(menu)}</nav>
      ${button("undo", c.undo)}${button("redo", c.redo)}
    </div>
    <div class="transport ${playMode.isPlaying ? "playing" : ""}">
      ${button(playMode.isPlaying ? "stop" : "play", c.play, true)}
      ${toolButton("pause", "Pause", () => playMode.togglePause(), pause)}
    </div>
    <div class="side end">
      <span class="stage">${stage}</span>
      ${unsaved.length > 0 ? mark : nothing}
      ${button("save", c.save, true)}${button("build", c.build, true)}
    </div>`;
}

function statusLine(app: App, notice: Notice | undefined): TemplateResult {
  const { editor, problems, busy } = app;
  const count = (level: string): number =>
    problems.findings.filter((finding) => finding.level === level).length;
  const [errors, warnings] = [count("error"), count("warning")];
  const [total, selected] = [editor.tree.entities.length, editor.focus.ids.length];
  return html`<button
      aria-label="Problems: ${errors} errors, ${warnings} warnings"
      @click=${() => app.layout.show("problems")}
    >
      <span class=${errors > 0 ? "error" : ""}>${icon("error")}${errors}</span>
      <span class=${warnings > 0 ? "warning" : ""}>${icon("warning")}${warnings}</span>
    </button>
    <span class="message" role="status">${busy ? `${busy}…` : notice?.text}</span>
    <span
      >${selected > 0 ? `${selected} selected of ` : ""}${total.toLocaleString("en")}
      ${total === 1 ? "entity" : "entities"}</span
    >`;
}

/** Files may be dropped anywhere. Otherwise the browser would leave the editor to show them. */
function acceptFiles(app: App): void {
  const hasFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    importInto(app, [...event.dataTransfer!.files]);
  });
}

export function mountShell(app: App): void {
  const { editor } = app;
  const [bar, dock, status, toast] = ["header", "main", "footer", "aside"].map((tag) =>
    document.body.appendChild(document.createElement(tag)),
  ) as [HTMLElement, HTMLElement, HTMLElement, HTMLElement];
  let notice: Notice | undefined;
  const drawFrame = (): void => {
    const unsaved = editor.disk.unsaved(editor.documents);
    const names = [editor.focus.stage, app.info.name, "Reflectory"].filter(Boolean);
    document.title = `${unsaved.length > 0 ? "● " : ""}${names.join(" – ")}`;
    render(toolbar(app, unsaved), bar);
    render(statusLine(app, notice), status);
  };
  drawFrame();
  app.layout = new Layout(dock, app);

  const draw = batched(() => {
    drawFrame();
    app.layout.update();
  });
  editor.changed.listen(draw);
  editor.edited.listen(draw);

  let timer: ReturnType<typeof setTimeout> | undefined;
  const dismiss = (): unknown => render(nothing, toast);
  editor.notices.listen((sent) => {
    clearTimeout(timer);
    notice = sent.level === "info" ? sent : undefined;
    dismiss();
    if (sent.level === "error") {
      const text = html`${icon("error")}<span>${sent.text}</span>`;
      render(html`<div class="toast raised" role="alert" @click=${dismiss}>${text}</div>`, toast);
      app.log.send(sent);
    }
    timer = setTimeout(() => {
      notice = undefined;
      dismiss();
      drawFrame();
    }, TOAST_TIME);
    drawFrame();
  });
  // On the document, so that the game, which listens on the window, sees which keys were handled.
  document.addEventListener("keydown", (event) => handleShortcut(app, event));
  acceptFiles(app);
}
