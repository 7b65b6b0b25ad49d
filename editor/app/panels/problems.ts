import { html, nothing, render } from "lit";
import type { App, PanelSpec } from "../app.js";
import { icon } from "../shell/icons.js";
import type { Finding } from "../store/problems.js";
import { pointAt } from "./pointing.js";

/** One mistake in a prefab may be reported for thousands of instances. */
const MOST = 300;

function entry(app: App, { level, message, where, site }: Finding): unknown {
  return html`<li>
    <button type="button" class=${site ? "" : "plain"} @click=${() => site && pointAt(app, site)}>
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
      const more = findings.length - MOST;
      render(
        findings.length === 0
          ? html`<p class="empty">No problems were found.</p>`
          : html`<ul class="findings">
              ${findings.slice(0, MOST).map((finding) => entry(app, finding))}
              ${more > 0 ? html`<li class="empty">and ${more} more</li>` : nothing}
            </ul>`,
        element,
      );
    },
  }),
};
