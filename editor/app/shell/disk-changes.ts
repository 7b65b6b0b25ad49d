// What the editor says when files change under unsaved work: a bar that stays, and the dialog for conflicts.
import { html, nothing, render } from "lit";
import { describeProblem } from "../../../runtime/internal.js";
import type { App } from "../app.js";
import { differencesOf } from "../store/conflicts.js";
import type { Editor } from "../store/editor.js";
import { refusalsOf } from "../store/save.js";
import { batched } from "../store/signal.js";
import { ask } from "./dialogs.js";
import { icon } from "./icons.js";

const MAX_ROWS = 100;

/**
 * Lets the user settle a document's conflicts with its file, and returns whether they did. Call it
 * through `App.enqueue`, so that the answer cannot settle a change that came in after the question.
 */
export async function askAboutConflicts(editor: Editor, name: string): Promise<boolean> {
  const differences = differencesOf(editor, name);
  const ofWhole = editor.work.conflicts.get(name)!.find(({ path }) => !path);
  const more = differences.length - MAX_ROWS;
  const body = html`<p>
      ${ofWhole ? `${describeProblem(ofWhole)}.` : "You and the file disagree in these places. All other changes of both are kept."}
    </p>
    <div class="differences" tabindex="0">
      <table>
        <tr>
          <th>Where</th>
          <th>Mine</th>
          <th>On disk</th>
        </tr>
        ${differences.slice(0, MAX_ROWS).map(
          ({ where, ours, theirs }) =>
            html`<tr>
              <td>${where}</td>
              <td>${ours}</td>
              <td>${theirs}</td>
            </tr>`,
        )}
      </table>
      ${more > 0 ? html`<p>and ${more} more</p>` : nothing}
    </div>`;
  const answer = await ask(`${name} changed on disk`, body, [
    "Cancel",
    "Keep mine",
    "Take the file's",
  ]);
  if (!answer || answer === "Cancel") return false;
  editor.settle(name, answer === "Keep mine" ? "ours" : "theirs");
  return true;
}

export function mountDiskNotice(app: App): void {
  const { editor } = app;
  const element = document.body.appendChild(document.createElement("div"));
  element.className = "disk-notices";
  const line = (level: string, text: string, label?: string, run?: () => unknown): unknown =>
    html`<div class="raised" role="status">
      <span class=${level}>${icon(level === "error" ? "error" : "warning")}</span>
      <span>${text}</span>
      ${label ? html`<button class="button" @click=${run}>${label}</button>` : nothing}
    </div>`;
  const draw = (): void => {
    const { work, merged } = editor;
    const choose = (name: string) => (): unknown =>
      app.enqueue(async () => work.conflicts.has(name) && askAboutConflicts(editor, name));
    const dismiss = (): void => (merged.clear(), draw());
    const names = [...merged].filter((name) => work.layers.has(name) && !work.conflicts.has(name));
    const lines = [
      ...refusalsOf(editor).map((text) => line("error", text)),
      ...[...work.conflicts.keys()].map((name) =>
        line(
          "warning",
          `${name} changed on disk, in conflict with your unsaved changes.`,
          "Choose…",
          choose(name),
        ),
      ),
      names.length > 0
        ? line(
            "muted",
            `${names.join(", ")} changed on disk. That is merged with your unsaved changes.`,
            "Close",
            dismiss,
          )
        : nothing,
    ];
    render(lines, element);
  };
  editor.edited.listen(batched(draw));
  draw();
}
