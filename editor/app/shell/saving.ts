// Saving and building, with their confirmation dialogs.
import { html } from "lit";
import type { FileChange } from "../../server/internal.js";
import type { App } from "../app.js";
import { findingList } from "../panels/problems.js";
import { revealField } from "../panels/reveal-field.js";
import { categoryOf, discard } from "../store/documents.js";
import { server } from "../store/server.js";
import { ask, bulletList } from "./dialogs.js";

/** Offers to disable enabled actions that lack a parameter. Returns whether saving may go on. */
async function confirmIncompleteActions(app: App, unsaved: readonly string[]): Promise<boolean> {
  const { editor } = app;
  // A prefab may leave a parameter to its instances, so saving it checks their actions too.
  const savesPrefab = unsaved.some((name) => categoryOf(editor, name) === "prefab");
  const blocked = app.problems
    .review()
    .filter(
      ({ slot, site }) =>
        slot && (unsaved.includes(site!.document) || (savesPrefab && slot.includes("/"))),
    );
  if (blocked.length === 0) return true;
  const intro = "An action cannot be saved as enabled while one of its parameters is not set:";
  const body = bulletList(intro, [...new Set(blocked.map(({ where }) => where))]);
  revealField(app, blocked[0]!.site!);
  const buttons = ["Show the field", "Save it disabled", "Cancel"];
  const answer = await ask("An action is incomplete", body, buttons);
  if (answer === buttons[0]) revealField(app, blocked[0]!.site!);
  if (answer !== buttons[1]) return false;
  return editor.change("Disable incomplete actions", (drafts) => {
    for (const { site, slot } of blocked) drafts.set(site!.document, slot!, "enabled", false);
  });
}

async function confirmCommentLoss({ editor }: App, names: readonly string[]): Promise<boolean> {
  const files = names.flatMap((name) => editor.disk.files.get(name)?.file ?? []);
  const paths = files.filter(({ hasComments }) => hasComments).map(({ path }) => path);
  if (paths.length === 0) return true;
  const body = bulletList("These files have comments, which saving does not keep:", paths);
  return (await ask("Drop the comments?", body, ["Cancel", "Save anyway"])) === "Save anyway";
}

/** Sends the changes. If files have changed on disk, nothing is written until the user decides. */
async function write(app: App, plan: Map<string, FileChange>): Promise<boolean> {
  const { editor } = app;
  const { documents } = editor;
  for (;;) {
    const { saved, conflicts = {} } = await server.save([...plan.values()]);
    if (saved) {
      for (const [name, change] of plan) {
        editor.disk.markSaved(name, change, saved[change.path]!, documents.get(name));
      }
      editor.edited.send();
      return true;
    }
    const conflicting = [...plan].filter(([, { path }]) => Object.hasOwn(conflicts, path));
    const intro = "Since the editor read them, these files have been changed by something else:";
    const body = bulletList(intro, Object.keys(conflicts));
    const answer = await ask("Changed on disk", body, ["Cancel", "Discard mine", "Overwrite"]);
    if (answer === "Discard mine") {
      const names = conflicting.map(([name]) => name);
      discard(editor, names);
      editor.readDisk(await server.list());
    }
    if (answer !== "Overwrite") return false;
    for (const [, change] of conflicting) change.expected = conflicts[change.path]!;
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

/** Saves every unsaved document. Returns whether all are saved now. */
export async function save(app: App): Promise<boolean> {
  const { editor } = app;
  const saveAll = async (): Promise<boolean> => {
    const unsaved = editor.disk.unsaved(editor.documents);
    if (unsaved.length === 0) {
      editor.notify("Everything is saved.");
      return true;
    }
    if (!(await confirmIncompleteActions(app, unsaved))) return false;
    const plan = editor.disk.plan(editor.library);
    if (!(await confirmCommentLoss(app, [...plan.keys()])) || !(await write(app, plan)))
      return false;
    const written = [...plan].flatMap(([name, { body }]) => (body ? name : []));
    const what = written.length > 3 ? `${written.length} documents` : written.join(", ");
    editor.notify(what ? `Saved ${what}.` : "Everything is saved.");
    return true;
  };
  return (await app.enqueue(() => whileBusy(app, "Saving", saveAll))) === true;
}

/** The build reads the files, so it saves first. */
export async function build(app: App): Promise<void> {
  if (!(await save(app))) return;
  const { ok, output, errors } = await whileBusy(app, "Building", server.build);
  app.log.send({ text: output.trim(), level: ok ? "info" : "error" });
  await app.problems.takeBuild(errors);
  if (ok) return app.editor.notify(output.trim().split("\n").at(-1)!);
  const found = app.problems.findings.filter(({ level }) => level === "error");
  const body = html`<p>Click a problem to go to it. The last build is as it was.</p>
    ${findingList(app, found)}`;
  await ask("The build failed", body, ["Close"]);
}
