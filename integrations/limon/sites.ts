import type { XmlElement } from "@rgrove/parse-xml";
import type { LimonFile, Site } from "./model.js";
import { childOf, select, textOf } from "./xml.js";

export const KINDS = new Map<string, LimonFile["kind"]>([
  ["World", "map"],
  ["GraphicsPipeline", "pipeline"],
  ["NodeGraph", "nodeGraph"],
  ["Options", "options"],
]);

export interface SiteRules {
  kind: LimonFile["kind"];
  /** The element path from the root to the owners. Options have none: the root is their list. */
  path?: string;
  /** The owner's children that hold its name and its list. */
  name?: string;
  list?: string;
  /** How entries find their places: at their index, inserted there, or by description. */
  placing: "assign" | "insert" | "key";
  /** What Limon drops when it rejects an entry: the entry, the rest of the list, or all of it. */
  rejection: "entry" | "rest" | "list";
  /** Whether the list is laid over the extension's defaults, or takes their place. */
  overDefaults: boolean;
  /** An action's state where it has no `Enabled`. Limon crashes on an action without a list. */
  enabled?: boolean;
}

// Rules A to D of the table in docs/limon.md.
const A = { kind: "map", placing: "assign", rejection: "list", overDefaults: true } as const;
const B = { kind: "map", placing: "insert", rejection: "list", overDefaults: false } as const;
const C = { ...B, rejection: "entry" } as const;
const D = { placing: "assign", rejection: "entry" } as const;
const ACTION = { ...A, name: "Name", list: "parameters", enabled: false } as const;

export const SITES: Record<Site, SiteRules> = {
  "trigger.firstEnter": { ...ACTION, path: "Triggers/Trigger/FirstEnterTriggerCode" },
  "trigger.enter": { ...ACTION, path: "Triggers/Trigger/EnterTriggerCode" },
  "trigger.exit": { ...ACTION, path: "Triggers/Trigger/ExitTriggerCode" },
  guiButton: { ...ACTION, path: "GUILayers/GUILayer/GUIElement/onClickTrigger" },
  onLoadAction: {
    ...B,
    path: "OnloadActions/OnloadAction",
    name: "ActionName",
    list: "Parameters",
    enabled: true,
  },
  actor: { ...B, path: "**/Object/Actor", name: "TypeName", list: "parameters" },
  playerExtension: { ...C, path: "Player", name: "ExtensionName", list: "ExtensionParameters" },
  cameraRig: { ...C, path: "CameraRigs/CameraRig", name: "Type", list: "Parameters" },
  renderMethod: {
    ...D,
    kind: "pipeline",
    path: "Stages/StageInformation/RenderMethods/Method",
    name: "Name",
    list: "Parameters",
    overDefaults: false,
  },
  nodeGraphRenderMethod: {
    ...D,
    kind: "nodeGraph",
    path: "Nodes/Node/NodeExtension",
    name: "RenderMethodName",
    list: "RenderMethodParameters",
    overDefaults: true,
  },
  options: { kind: "options", placing: "key", rejection: "rest", overDefaults: true },
};

/** The elements of a file that may own a list, in document order. */
export function findOwners(root: XmlElement): { site: Site; owner: XmlElement }[] {
  const sites = (Object.keys(SITES) as Site[]).filter(
    (site) => SITES[site].kind === KINDS.get(root.name),
  );
  const isLive = (site: Site, owner: XmlElement): boolean =>
    site !== "guiButton" || textOf(childOf(owner.parent as XmlElement, "Type")) === "GUIButton";
  return sites
    .flatMap((site) => {
      const { path } = SITES[site];
      const owners = path ? select(root, path) : [root];
      return owners.filter((owner) => isLive(site, owner)).map((owner) => ({ site, owner }));
    })
    .sort((a, b) => a.owner.start - b.owner.start);
}
