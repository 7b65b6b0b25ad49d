import type { XmlElement } from "@rgrove/parse-xml";
import { problemAt, quote } from "../../runtime/internal.js";
import { limonFaults } from "./faults.js";
import type { LimonList, Site, Warn } from "./model.js";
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

function findList(xml: Xml, site: Site, owner: XmlElement, warn: Warn): XmlElement | undefined {
  const { list, enabled } = SITES[site];
  const element = list ? childOf(owner, list) : owner;
  if (element || !list) return element;
  const near = elementsOf(owner).find(({ name }) => name.toLowerCase() === list.toLowerCase());
  if (near) {
    warn(problemAt(xml.pathOf(near), limonFaults.miscasedList(list, near.name)));
  } else if (enabled !== undefined) {
    warn(problemAt(xml.pathOf(owner), limonFaults.missingList(list)));
  }
  return undefined;
}

function readList(xml: Xml, site: Site, owner: XmlElement, warn: Warn): Located | undefined {
  const element = findList(xml, site, owner, warn);
  if (!element) return undefined;
  const entries: Entry[] = [];
  const rejected: LimonList["rejected"][number][] = [];
  for (const child of elementsOf(element, "Parameter")) {
    const entry = readEntry(xml, child, warn);
    if (!Array.isArray(entry)) entries.push(entry);
    else
      for (const problem of entry)
        rejected.push(Object.assign(problem, { position: entries.length }));
  }

  const { name, enabled, rejection } = SITES[site];
  const ownerName = (name && textOf(childOf(owner, name))) || null;
  if (name && !ownerName && entries.length > 0) {
    warn(problemAt(xml.pathOf(owner), limonFaults.unnamedOwner(owner.name, name)));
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
export function readLists(xml: Xml, warn: Warn): Located[] {
  const attached = new Set(select(xml.root, "Player/Attachment/**/Actor"));
  const found: Located[] = [];
  let abandoned: string | undefined;
  for (const { site, owner } of findOwners(xml.root)) {
    const located = readList(xml, site, owner, warn);
    if (!located) continue;
    let { dropped } = located.list;
    if (site === "onLoadAction") {
      const failed = `${quote(located.list.owner ?? "")} on line ${xml.lineOf(owner)}`;
      if (!dropped) dropped = abandoned;
      else abandoned ??= `Limon abandons the on-load actions that follow ${failed}`;
    } else if (attached.has(owner)) {
      dropped = "Limon discards an actor on the player's attachment";
      warn(problemAt(xml.pathOf(owner), limonFaults.droppedList(dropped)));
    }
    found.push({ ...located, list: { ...located.list, dropped } });
  }
  return found.sort((a, b) => a.element.start - b.element.start);
}
