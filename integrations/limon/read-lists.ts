import type { XmlElement } from "@rgrove/parse-xml";
import { quote } from "../../runtime/internal.js";
import { limonFaults } from "./faults.js";
import type { LimonList, Site } from "./model.js";
import { readEntry, type Entry } from "./read-entry.js";
import { idOf } from "./references.js";
import { findOwners, SITES } from "./sites.js";
import { childOf, elementsOf, select, textOf, type Xml } from "./xml.js";

/** A list, with its XML element. */
export interface Located {
  list: LimonList;
  /** Absent where the owner has no list element. */
  element: XmlElement | undefined;
  /** The owner's name, after which a list element is added. */
  nameElement: XmlElement | undefined;
  entries: Entry[];
}

/** Why Limon drops an action with this `Enabled` element, if it does. */
function checkEnabled(xml: Xml, flag: XmlElement): string | undefined {
  const text = textOf(flag);
  if (text === "True" || text === "False") return undefined;
  const fault = limonFaults.unreadableEnabled(text);
  xml.warn(flag, fault);
  return `${fault}, on line ${xml.lineOf(flag)}`;
}

function readList(
  xml: Xml,
  site: Site,
  owner: XmlElement,
  emptyLists: boolean,
): Located | undefined {
  const { name, list: tag = "", enabled, rejection } = SITES[site];
  const element = tag ? childOf(owner, tag) : owner;
  const nameElement = name ? childOf(owner, name) : undefined;
  const ownerName = textOf(nameElement) || null;
  const flag = enabled === undefined ? undefined : childOf(owner, "Enabled");
  if (!element) {
    const near = elementsOf(owner).find((each) => each.name.toLowerCase() === tag.toLowerCase());
    if (near) xml.warn(near, limonFaults.miscasedList(tag, near.name));
    else if (enabled !== undefined) xml.warn(owner, limonFaults.missingList(tag));
    if (!emptyLists || !ownerName) return undefined;
  }
  const entries: Entry[] = [];
  const rejected: LimonList["rejected"][number][] = [];
  for (const child of element ? elementsOf(element, "Parameter") : []) {
    const entry = readEntry(xml, child);
    if (!Array.isArray(entry)) entries.push(entry);
    else
      for (const problem of entry)
        rejected.push(Object.assign(problem, { position: entries.length }));
  }

  if (name && !ownerName && entries.length > 0) {
    xml.warn(owner, limonFaults.unnamedOwner(owner.name, name));
  }
  const droppedByFlag = flag && checkEnabled(xml, flag);
  const onHolder = site === "guiButton" || site.startsWith("trigger.");
  const list: LimonList = {
    owner: ownerName,
    site,
    parameters: entries.map(({ parameter }) => parameter),
    line: xml.lineOf(element ?? owner),
    id: idOf(onHolder ? (owner.parent as XmlElement) : owner),
    enabled: flag ? textOf(flag) === "True" : enabled,
    rejected,
    dropped:
      rejection === "list" && rejected[0]
        ? `Limon drops this list, because it rejects the parameter on ${rejected[0].path}`
        : droppedByFlag,
  };
  return { list, element, nameElement, entries };
}

/** Every list of a file, in document order. `emptyLists` adds one for each named owner that has none. */
export function readLists(xml: Xml, emptyLists: boolean): Located[] {
  const attached = new Set(select(xml.root, "Player/Attachment/**/Actor"));
  const found: Located[] = [];
  let abandoned: string | undefined;
  for (const { site, owner } of findOwners(xml.root)) {
    const located = readList(xml, site, owner, emptyLists);
    if (!located) continue;
    let { dropped } = located.list;
    if (site === "onLoadAction") {
      const failed = `${quote(located.list.owner ?? "")} on line ${xml.lineOf(owner)}`;
      if (!dropped) dropped = abandoned;
      else abandoned ??= `Limon abandons the on-load actions that follow ${failed}`;
    } else if (attached.has(owner)) {
      dropped = "Limon discards an actor on the player's attachment";
      xml.warn(owner, limonFaults.droppedList(dropped));
    }
    found.push({ ...located, list: { ...located.list, dropped } });
  }
  const startOf = ({ element, nameElement }: Located): number => (element ?? nameElement!).start;
  return found.sort((a, b) => startOf(a) - startOf(b));
}
