import type { Cvars } from "../../runtime/cvars/index.js";
import type { CvarSet } from "../../runtime/internal.js";
import { mountPanel, type Inspector, type InspectorOptions } from "./mount.js";
import { CvarEdits, cvarsAsObject } from "./store/cvars.js";

/** The options of `mountSettings`. */
export interface SettingsOptions extends Pick<InspectorOptions, "theme" | "customWidgets"> {
  /** The cvars from `createCvars`. */
  cvars: Cvars;
  /** Defaults to "Settings". */
  title?: string | undefined;
  /** Picks the cvars to show, by name. Hidden cvars and undeclared cvars are never shown. */
  filter?: ((name: string) => boolean) | undefined;
}

/**
 * Adds a settings panel to `element`: an inspector of cvars. It also shows cvars that are declared
 * later.
 * @example
 * ```ts
 * mountSettings(document.body, { cvars: createCvars(registry), title: "Video" });
 * ```
 */
export function mountSettings(
  element: Element | ShadowRoot,
  options: SettingsOptions,
): Omit<Inspector, "setTargets"> {
  const { cvars, title = "Settings", filter = () => true, theme, customWidgets } = options;
  const { registry, target } = cvarsAsObject(cvars as CvarSet, title, filter);
  const shown = { registry, widgets: new Map(), targets: [target], nameOf: () => "" };
  return mountPanel(element, { ...shown, theme, customWidgets }, CvarEdits);
}
