import { html, nothing, render } from "lit";
import type { App, PanelSpec } from "../app.js";
import { icon } from "../shell/icons.js";
import type { Finding } from "../store/problems.js";
import { revealField } from "./reveal-field.js";

/** One mistake in a prefab may be reported for thousands of instances. */
const MAX_SHOWN = 300;

function entry(app: App, { level, message, where, site }: Finding): unknown {
  const reveal = (): unknown => site && revealField(app, site);
  return html`<li>
    <button class=${site ? "" : "plain"} @click=${reveal}>
      <span class=${level} role="img" aria-label=${level}>${icon(level)}</span>
      <span class="what">${message}</span><small>${where}</small>
    </button>
  </li>`;
}

export const problemsPanel: PanelSpec = {
  id: "problems",
  title: "Problems",
  mount: (element, app) => ({
    update() {
      const { findings } = app.problems;
      const more = findings.length - MAX_SHOWN;
      render(
        findings.length === 0
          ? html`<p class="empty">No problems were found.</p>`
          : html`<ul class="findings">
              ${findings.slice(0, MAX_SHOWN).map((finding) => entry(app, finding))}
              ${more > 0 ? html`<li class="empty">and ${more} more</li>` : nothing}
            </ul>`,
        element,
      );
    },
  }),
};
