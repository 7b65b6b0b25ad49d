// The editor's entry. The server's page calls `start`, and tells it of changes to code and content.
import { html, render } from "lit";
import { reason } from "../../runtime/internal.js";
import { shared, styleSheet } from "../inspector/internal.js";
import type { ProjectInfo, TrialCause } from "../server/internal.js";
import { App } from "./app.js";
import { mountDiskNotice } from "./shell/disk-changes.js";
import { mountShell } from "./shell/shell.js";
import { Editor, type ProjectCode, type Extras } from "./store/editor.js";
import { Journal } from "./store/journal.js";
import { Preferences } from "./store/preferences.js";
import { server } from "./store/server.js";
import { batched } from "./store/signal.js";
import { browser } from "./styles/browser.js";
import { diskChanges } from "./styles/disk-changes.js";
import { graph } from "./styles/graph.js";
import { panels } from "./styles/panels.js";
import { popups } from "./styles/popups.js";
import { problems } from "./styles/problems.js";
import { shell } from "./styles/shell.js";

type CodeModule = Omit<ProjectCode, "extras"> & { loadExtras(): Promise<Extras> };

export interface RunningEditor {
  /** `module` is `undefined` if the new code failed to load. */
  codeChanged(module: CodeModule | undefined): void;
  /** The errors of the source are gone, and new code is on its way. */
  codeMended(): void;
  contentChanged(location: string): void;
  /** Brings the problems of the source and the lock up to date. */
  tryBuild(cause: TrialCause): void;
}

const SHEETS = [shared, shell, popups, diskChanges, panels, browser, graph, problems];
const overlay = document.createElement("dialog");
/** True until another tab takes over the project. */
let ownsLock = true;

/** Covers the page, and keeps it from being used. */
function showOverlay(title: string, text: string, detail = ""): void {
  overlay.className = "curtain";
  overlay.oncancel = (event) => event.preventDefault();
  const details = detail && html`<pre>${detail}</pre>`;
  render(
    html`<h1>${title}</h1>
      <p>${text}</p>
      ${details}`,
    document.body.appendChild(overlay),
  );
  overlay.close();
  overlay.show();
}

/** Tabs would overwrite each other's unsaved work, so the newest takes over. */
function stealLock(key: string, onLost: () => void): Promise<void> {
  return new Promise((granted) => {
    const hold = (): Promise<never> => new Promise(() => granted());
    navigator.locks.request(`reflectory-editor-${key}`, { steal: true }, hold).catch(onLost);
  });
}

async function open(info: ProjectInfo, code: ProjectCode): Promise<App> {
  await stealLock(info.key, () => {
    ownsLock = false;
    showOverlay("Open in another tab", "Your unsaved work went with it. Reload to carry on here.");
    overlay.close();
    overlay.showModal();
  });
  const preferences = new Preferences(`reflectory-editor-${info.key}-`);
  const journal = await Journal.open(info.key);
  const [layers, listing] = await Promise.all([journal.restore(), server.list()]);
  const editor = new Editor(code, listing, preferences.read("focus"), layers);
  const record = (): void => {
    if (!ownsLock) return;
    journal.write(editor.work.layers).catch((error: unknown) => {
      editor.fail(`The browser cannot keep unsaved work, so save soon: ${reason(error)}`);
    });
  };
  record();
  editor.edited.listen(batched(record));
  editor.changed.listen(batched(() => preferences.write("focus", editor.focus)));
  const app = new App(editor, info, preferences);
  mountShell(app);
  mountDiskNotice(app);
  if (layers.size > 0) editor.notify("Your unsaved changes were restored.");
  return app;
}

export function start(info: ProjectInfo, load: () => Promise<CodeModule>): RunningEditor {
  document.adoptedStyleSheets = SHEETS.map(styleSheet);
  showOverlay("Reflectory", `Opening ${info.name}…`);
  let app: App | undefined;

  async function use(module: CodeModule | undefined): Promise<void> {
    if (!module) throw new Error("The browser's console has the cause.");
    // All else works without the project's own editor module, so its failure is only reported.
    let fault: string | undefined;
    const extras = await module.loadExtras().catch((error) => void (fault = reason(error)));
    const code = { registry: module.registry, widgets: module.widgets, extras: extras ?? {} };
    app?.problems.reported.clear();
    // A save under way has to end first, since the old classes wrote its files.
    if (app) await app.enqueue(async () => app!.editor.setCode(code));
    else app = await open(info, code);
    if (ownsLock) overlay.remove();
    if (fault) app.problems.report("The project's editor module", fault);
    void app.problems.tryBuild("code");
  }
  const failed = (error: unknown): void => {
    if (app) return app.problems.report("The new code failed", reason(error), "error");
    const advice = "Nothing is lost, unsaved work included. The editor opens once this is mended.";
    // If the server withheld a module, Vite's overlay shows the cause.
    const detail = reason(error).includes("/@reflectory/") ? "" : reason(error);
    showOverlay("The project cannot be opened", advice, detail);
  };

  let loading = load().then(use).catch(failed);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const reread = (): unknown =>
    app?.enqueue(async () => {
      app!.editor.readDisk(await server.list());
      app!.graphics.filesChanged(changed.splice(0));
      void app!.problems.tryBuild("files");
    });
  const changed: string[] = [];
  return {
    codeChanged(module) {
      loading = loading.then(() => use(module)).catch(failed);
    },
    tryBuild: (cause) => void app?.problems.tryBuild(cause),
    codeMended() {
      if (!app) return globalThis.location.reload();
      // Vite would reload a page that has its overlay at the first update.
      for (const each of document.querySelectorAll("vite-error-overlay")) each.remove();
    },
    contentChanged(location) {
      changed.push(location);
      // A checkout changes many files at once.
      clearTimeout(timer);
      timer = setTimeout(() => void loading.then(reread), 100);
    },
  };
}
