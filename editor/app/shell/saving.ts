// Saving and building, with their confirmation dialogs.
import { html } from "lit";
import type { App } from "../app.js";
import { findingList } from "../panels/problems.js";
import { revealField } from "../panels/reveal-field.js";
import { categoryOf, discard } from "../store/documents.js";
import { saveAll } from "../store/save.js";
import { server } from "../store/server.js";
import { ask, bulletList } from "./dialogs.js";
import { askAboutConflicts } from "./disk-changes.js";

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

async function confirmCommentLoss(paths: string[]): Promise<boolean> {
  const body = bulletList("These files have comments, which saving does not keep:", paths);
  return (await ask("Drop the comments?", body, ["Cancel", "Save anyway"])) === "Save anyway";
}

async function confirmDeletions({ editor }: App, names: string[]): Promise<boolean> {
  const paths = names.map((name) => editor.disk.files.get(name)!.file.path);
  const body = bulletList(
    "An undo or a redo took these documents away after they were saved:",
    paths,
  );
  const answer = await ask("Delete from disk?", body, ["Cancel", "Keep", "Delete"]);
  if (answer === "Keep") discard(editor, names);
  return answer === "Keep" || answer === "Delete";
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
  const run = async (): Promise<boolean> => {
    const plan = await saveAll(editor, server, {
      conflicts: (name) => askAboutConflicts(editor, name),
      deletions: (names) => confirmDeletions(app, names),
      contents: (names) => confirmIncompleteActions(app, names),
      comments: confirmCommentLoss,
    });
    if (!plan) return false;
    const written = [...plan].flatMap(([name, { body }]) => (body ? name : []));
    const what = written.length > 3 ? `${written.length} documents` : written.join(", ");
    editor.notify(what ? `Saved ${what}.` : "Everything is saved.");
    return true;
  };
  return (await app.enqueue(() => whileBusy(app, "Saving", run))) === true;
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
