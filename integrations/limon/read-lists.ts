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
  element: XmlElement;
  entries: Entry[];
}

function readList(xml: Xml, site: Site, owner: XmlElement): Located | undefined {
  const { name, list: tag = "", enabled, rejection } = SITES[site];
  const element = tag ? childOf(owner, tag) : owner;
  if (!element) {
    const near = elementsOf(owner).find((each) => each.name.toLowerCase() === tag.toLowerCase());
    if (near) xml.warn(near, limonFaults.miscasedList(tag, near.name));
    else if (enabled !== undefined) xml.warn(owner, limonFaults.missingList(tag));
    return undefined;
  }
  const entries: Entry[] = [];
  const rejected: LimonList["rejected"][number][] = [];
  for (const child of elementsOf(element, "Parameter")) {
    const entry = readEntry(xml, child);
    if (!Array.isArray(entry)) entries.push(entry);
    else
      for (const problem of entry)
        rejected.push(Object.assign(problem, { position: entries.length }));
  }

  const ownerName = (name && textOf(childOf(owner, name))) || null;
  if (name && !ownerName && entries.length > 0) {
    xml.warn(owner, limonFaults.unnamedOwner(owner.name, name));
  }
  const flag = enabled === undefined ? undefined : childOf(owner, "Enabled");
  const onHolder = site === "guiButton" || site.startsWith("trigger.");
  const list: LimonList = {
    owner: ownerName,
    site,
    parameters: entries.map(({ parameter }) => parameter),
    line: xml.lineOf(element),
    id: idOf(onHolder ? (owner.parent as XmlElement) : owner),
    enabled: flag ? textOf(flag) === "True" : enabled,
    rejected,
    dropped:
      rejection === "list" && rejected[0]
        ? `Limon drops this list, because it rejects the parameter on ${rejected[0].path}`
        : undefined,
  };
  return { list, element, entries };
}

/** Every list of a file, in document order. */
export function readLists(xml: Xml): Located[] {
  const attached = new Set(select(xml.root, "Player/Attachment/**/Actor"));
  const found: Located[] = [];
  let abandoned: string | undefined;
  for (const { site, owner } of findOwners(xml.root)) {
    const located = readList(xml, site, owner);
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
  return found.sort((a, b) => a.element.start - b.element.start);
}
