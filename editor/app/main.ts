// The editor's entry. The server's page calls `start`, and tells it of changes to code and content.
import { html, render } from "lit";
import { reason } from "../../runtime/internal.js";
import type { ProjectInfo } from "../server/internal.js";
import { App } from "./app.js";
import { mountShell } from "./shell/shell.js";
import { Disk } from "./store/disk.js";
import { Editor, type Code, type Extras } from "./store/editor.js";
import { Journal } from "./store/journal.js";
import { Memory } from "./store/memory.js";
import { server } from "./store/server.js";
import { batched } from "./store/signal.js";
import { browser } from "./styles/browser.js";
import { panels } from "./styles/panels.js";
import { popups } from "./styles/popups.js";
import { shell } from "./styles/shell.js";

type CodeModule = Omit<Code, "extras"> & { loadExtras(): Promise<Extras> | Extras };

export interface RunningEditor {
  /** Without a module, the new code failed to load. */
  codeChanged(module: CodeModule | undefined): void;
  contentChanged(location: string): void;
}

const curtain = document.createElement("dialog");
/** Until another tab takes the work over. */
let isOurs = true;

/** Covers the page, and keeps it from being used. */
function cover(title: string, text: string, detail = ""): void {
  curtain.className = "curtain";
  curtain.oncancel = (event) => event.preventDefault();
  const details = detail && html`<pre>${detail}</pre>`;
  render(
    html`<h1>${title}</h1>
      <p>${text}</p>
      ${details}`,
    document.body.appendChild(curtain),
  );
  curtain.close();
  curtain.show();
}

/** Tabs would overwrite each other's unsaved work, so the newest takes over. */
function takeOver(key: string, onLost: () => void): Promise<void> {
  return new Promise((granted) => {
    const hold = (): Promise<never> => new Promise(() => granted());
    navigator.locks.request(`reflectory-editor-${key}`, { steal: true }, hold).catch(onLost);
  });
}

/** Without the project's own editor code, all else still works. */
async function codeOf(module: CodeModule): Promise<[Code, fault?: string]> {
  const { registry, widgets } = module;
  try {
    return [{ registry, widgets, extras: await module.loadExtras() }];
  } catch (error) {
    return [{ registry, widgets, extras: {} }, reason(error)];
  }
}

async function open(info: ProjectInfo, code: Code): Promise<App> {
  await takeOver(info.key, () => {
    isOurs = false;
    cover("Open in another tab", "Your unsaved work went with it. Reload to carry on here.");
    curtain.close();
    curtain.showModal();
  });
  const [disk, memory, journal] = [new Disk(), new Memory(info.key), await Journal.open(info.key)];
  const unsaved = await journal.restore(disk);
  const documents = disk.read(await server.list(), unsaved);
  const editor = new Editor(code, disk, documents, memory.read("focus"));
  const record = (): void => {
    if (!isOurs) return;
    journal.write(disk, editor.documents).catch((error: unknown) => {
      editor.fail(`The browser cannot keep unsaved work, so save soon: ${reason(error)}`);
    });
  };
  editor.edited.listen(batched(record));
  editor.changed.listen(batched(() => memory.write("focus", editor.focus)));
  const app = new App(editor, info, memory);
  mountShell(app);
  if (unsaved.size > 0) editor.say("Your unsaved changes were restored.");
  return app;
}

export function start(info: ProjectInfo, load: () => Promise<CodeModule>): RunningEditor {
  document.adoptedStyleSheets = [shell, popups, panels, browser].map((part) => part.styleSheet!);
  cover("Reflectory", `Opening ${info.name}…`);
  let app: App | undefined;

  async function use(module: CodeModule | undefined): Promise<void> {
    if (!module) throw new Error("The browser's console has the cause.");
    const [code, fault] = await codeOf(module);
    app?.problems.clearReports();
    if (app) app.editor.setCode(code);
    else app = await open(info, code);
    if (isOurs) curtain.remove();
    if (fault) app.problems.report({ path: "The project's editor module", message: fault });
  }
  const failed = (error: unknown): void => {
    if (app) return app.problems.report({ path: "The new code failed", message: reason(error) });
    const advice = "Nothing is lost, unsaved work included. The editor opens once this is mended.";
    // Where a module was withheld, Vite's overlay has the cause.
    const detail = reason(error).includes("/@reflectory/") ? "" : reason(error);
    cover("The project cannot be opened", advice, detail);
  };

  let turn = load().then(use).catch(failed);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const reread = (): unknown =>
    app?.inTurn(async () => {
      app!.editor.readDisk(await server.list());
      app!.graphics.filesChanged(changed.splice(0));
    });
  const changed: string[] = [];
  return {
    codeChanged(module) {
      turn = turn.then(() => use(module)).catch(failed);
    },
    contentChanged(location) {
      changed.push(location);
      // A checkout changes many files at once.
      clearTimeout(timer);
      timer = setTimeout(() => void turn.then(reread), 100);
    },
  };
}
