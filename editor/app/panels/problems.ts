import { html, nothing, render } from "lit";
import type { App, PanelSpec } from "../app.js";
import { ask } from "../shell/dialogs.js";
import { icon } from "../shell/icons.js";
import type { Finding } from "../store/problems.js";
import { server } from "../store/server.js";
import { revealField } from "./reveal-field.js";

/** One mistake in a prefab may be reported for thousands of instances. */
const MAX_SHOWN = 300;
const OPEN = "Open in the code editor";

/** Leads to a problem's field or resource, or shows its place in a file that is no document. */
async function goTo(app: App, { site, source, where }: Finding): Promise<void> {
  if (site) return revealField(app, site);
  if (!source) return;
  const { text, place } = source;
  const buttons = place ? ["Close", OPEN] : ["Close"];
  if ((await ask(where, html`<pre class="source" tabindex="0">${text}</pre>`, buttons)) === OPEN) {
    await server.openSource(place!).catch((error: unknown) => app.editor.fail(error));
  }
}

/** The list of problems. Within a dialog's form, each of its buttons also closes the dialog. */
export function findingList(app: App, findings: readonly Finding[]): unknown {
  const entry = (finding: Finding): unknown => {
    const { level, message, where, site, source, remedy } = finding;
    // A dialog takes the focus back as it closes, so that comes first.
    const later = (run: () => unknown) => () => setTimeout(run);
    return html`<li>
      <button class=${site || source ? "" : "plain"} @click=${later(() => goTo(app, finding))}>
        <span class=${level} role="img" aria-label=${level}>${icon(level)}</span>
        <span class="what">${message}</span><small>${where}</small>
      </button>
      ${remedy ? html`<button class="button" @click=${remedy.run}>${remedy.label}</button>` : nothing}
    </li>`;
  };
  const more = findings.length - MAX_SHOWN;
  return html`<ul class="findings">
    ${findings.slice(0, MAX_SHOWN).map(entry)}
    ${more > 0 ? html`<li class="empty">and ${more} more</li>` : nothing}
  </ul>`;
}

export const problemsPanel: PanelSpec = {
  id: "problems",
  title: "Problems",
  mount: (element, app) => ({
    update() {
      const { findings } = app.problems;
      const none = html`<p class="empty">No problems were found.</p>`;
      render(findings.length === 0 ? none : findingList(app, findings), element);
    },
  }),
};
