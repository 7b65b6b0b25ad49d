// Saving and building, with the questions that they may have to ask.
import { html } from "lit";
import type { FileChange } from "../../server/internal.js";
import type { App } from "../app.js";
import { pointAt } from "../panels/pointing.js";
import { categoryOf, discard } from "../store/documents.js";
import { server } from "../store/server.js";
import { ask, listed } from "./dialogs.js";

/** Says whether no enabled action that is about to be saved lacks a parameter. */
async function settleActions(app: App, unsaved: readonly string[]): Promise<boolean> {
  const { editor } = app;
  // A prefab may leave a parameter to its instances, so theirs count when it is saved.
  const savesPrefab = unsaved.some((name) => categoryOf(editor, name) === "prefab");
  const blocked = app.problems
    .review()
    .filter(
      ({ slot, site }) =>
        slot && (unsaved.includes(site!.document) || (savesPrefab && slot.includes("/"))),
    );
  if (blocked.length === 0) return true;
  const intro = "An action cannot be saved as enabled while one of its parameters is not set:";
  const body = listed(intro, [...new Set(blocked.map(({ where }) => where))]);
  pointAt(app, blocked[0]!.site!);
  const buttons = ["Show the field", "Save it disabled", "Cancel"];
  const answer = await ask("An action is incomplete", body, buttons);
  if (answer === buttons[0]) pointAt(app, blocked[0]!.site!);
  if (answer !== buttons[1]) return false;
  return editor.change("Disable incomplete actions", (drafts) => {
    for (const { site, slot } of blocked) drafts.set(site!.document, slot!, "enabled", false);
  });
}

async function mayDropComments({ editor }: App, names: readonly string[]): Promise<boolean> {
  const files = names.flatMap((name) => editor.disk.known.get(name)?.file ?? []);
  const paths = files.filter(({ hasComments }) => hasComments).map(({ path }) => path);
  if (paths.length === 0) return true;
  const body = listed("These files have comments, which saving does not keep:", paths);
  return (await ask("Drop the comments?", body, ["Cancel", "Save anyway"])) === "Save anyway";
}

/** Sends the changes, and asks about files that others have changed. Nothing is written until then. */
async function write(app: App, plan: Map<string, FileChange>): Promise<boolean> {
  const { editor } = app;
  const { documents } = editor;
  for (;;) {
    const { saved, conflicts = {} } = await server.save([...plan.values()]);
    if (saved) {
      for (const [name, change] of plan) {
        editor.disk.wrote(name, change, saved[change.path]!, documents.get(name));
      }
      editor.edited.send();
      return true;
    }
    const disputed = [...plan].filter(([, { path }]) => Object.hasOwn(conflicts, path));
    const intro = "Since the editor read them, these files have been changed by something else:";
    const body = listed(intro, Object.keys(conflicts));
    const answer = await ask("Changed on disk", body, ["Cancel", "Discard mine", "Overwrite"]);
    if (answer === "Discard mine") {
      discard(
        editor,
        disputed.map(([name]) => name),
      );
      editor.readDisk(await server.list());
    }
    if (answer !== "Overwrite") return false;
    for (const [, change] of disputed) change.expected = conflicts[change.path]!;
  }
}

async function whileBusy<Result>(
  app: App,
  busy: App["busy"],
  work: () => Promise<Result>,
): Promise<Result> {
  app.busy = busy;
  app.editor.changed.send();
  try {
    return await work();
  } finally {
    app.busy = undefined;
    app.editor.changed.send();
  }
}

/** Saves every unsaved document, and says whether all is saved now. */
export async function save(app: App): Promise<boolean> {
  const { editor } = app;
  const saveAll = async (): Promise<boolean> => {
    const unsaved = editor.disk.unsaved(editor.documents);
    if (unsaved.length === 0) {
      editor.say("Everything is saved.");
      return true;
    }
    if (!(await settleActions(app, unsaved))) return false;
    const plan = editor.disk.plan(editor.library);
    if (!(await mayDropComments(app, [...plan.keys()])) || !(await write(app, plan))) return false;
    const written = [...plan].flatMap(([name, { body }]) => (body ? name : []));
    const what = written.length > 3 ? `${written.length} documents` : written.join(", ");
    editor.say(what ? `Saved ${what}.` : "Everything is saved.");
    return true;
  };
  return (await app.inTurn(() => whileBusy(app, "Saving", saveAll))) === true;
}

/** The build reads the files, so it saves first. */
export async function build(app: App): Promise<void> {
  if (!(await save(app))) return;
  const { ok, output } = await whileBusy(app, "Building", server.build);
  app.log.send({ text: output.trim(), level: ok ? "info" : "error" });
  if (ok) return app.editor.say(output.trim().split("\n").at(-1)!);
  await ask("The build failed", html`<pre tabindex="0">${output}</pre>`, ["Close"]);
}
