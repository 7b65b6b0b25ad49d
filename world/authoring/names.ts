// Says where a problem is, and what it is, with the names that a designer gave and not with ids.
import type { Problem } from "../../runtime/index.js";
import {
  fieldNamed,
  addTo,
  attempt,
  collectWidgets,
  detailsOf,
  faultOf,
  hasFault,
  inWords,
  memo,
  presentShape,
  quote,
  rowOf,
  segmentsOf,
  type ClassWidgets,
  type DataObject,
  type Fault,
  type Row,
  type Widgets,
} from "../../runtime/internal.js";
import type { Expander } from "../content/expand.js";
import { contentFaults, type EntityName } from "../content/faults.js";
import { ENTITY, INSTANCE, type InstanceRow } from "../content/instance.js";
import { rootOf, rowsOf } from "../content/library.js";
import { localId, localIdsIn, ownedIn } from "../content/references.js";
import { widgets as builtIn } from "../generated/editor/index.js";
import { CONNECTION, NODE_POSITION } from "../pipeline/read.js";
import { reviewFaults } from "./review.js";

const [MANIFEST, SLOT] = ["reflectory:AssetManifest", "reflectory:ActionSlot"];
/** An id that was drawn or counted tells a reader nothing. One that a person wrote is a name. */
const MADE_ID = /^(o[a-km-np-z2-9]{9}|\d+)(\/|$)/;

/**
 * Tells apart the items that share a name: by their parent, and then by their order, as in
 * "Gate #2 / Hinge".
 */
export function distinctNames<Item>(
  all: Iterable<Item>,
  nameOf: (item: Item) => string,
  parentOf: (item: Item) => Item | null | undefined = () => undefined,
): (item: Item) => string {
  const numberIn = (groups: Map<string, Item[]>): ((item: Item) => number) => {
    const numbers = new Map<Item, number>();
    for (const group of groups.values()) {
      if (group.length > 1) group.forEach((item, at) => numbers.set(item, at + 1));
    }
    return (item) => numbers.get(item) ?? 0;
  };
  const numbered = (name: string, number: number): string => (number ? `${name} #${number}` : name);
  const byName = new Map<string, Item[]>();
  for (const item of all) addTo(byName, nameOf(item), item);
  const amongAll = numberIn(byName);
  const pathOf = (item: Item): string => {
    const parent = amongAll(item) > 0 && parentOf(item);
    return `${parent ? `${numbered(nameOf(parent), amongAll(parent))} / ` : ""}${nameOf(item)}`;
  };
  const amongSiblings = new Map<string, (item: Item) => number>();
  return (item) => {
    if (amongAll(item) === 0) return nameOf(item);
    const numberOf = memo(amongSiblings, nameOf(item), () => {
      const byPath = new Map<string, Item[]>();
      for (const twin of byName.get(nameOf(item))!) addTo(byPath, pathOf(twin), twin);
      return numberIn(byPath);
    });
    return numbered(pathOf(item), numberOf(item));
  };
}

/** The instance and the key of an override that is kept and not used, if that is the problem. */
export function unusedOverrideOf(problem: Problem): [InstanceRow, key: string] | undefined {
  const path = segmentsOf(problem);
  const [row, part, key] = path;
  const isOverride = rowOf(path)?.$type === INSTANCE && part === "overrides" && path.length === 3;
  return isOverride && faultOf(problem).cause ? [row as InstanceRow, String(key)] : undefined;
}

/** A document's rows, with instances expanded. */
interface Outline {
  rows: Map<string, Row>;
  owners: Map<Row, Row>;
  /** The rows that each row owns. The items of the document's root are under `undefined`. */
  parts: Map<Row | undefined, Row[]>;
  entityName(row: Row): string;
  /** By owner, the names of the parts that are no entities. */
  partNames: Map<Row | undefined, (row: Row) => string>;
}

/** Works from rows, so that it can name what is in a document that does not load. */
export class Names {
  readonly #outlines = new Map<string, Outline>();
  readonly #widgets: Widgets;

  constructor(
    private readonly expander: Expander,
    widgets: Widgets,
  ) {
    this.#widgets = collectWidgets({ uses: [builtIn, widgets], types: [] });
  }

  /** A class as the inspector calls it. */
  label(type: string): string {
    if (type === INSTANCE) return "Instance";
    const binding = this.expander.library.registry.find(type);
    const widgets = this.#widgets.get(binding?.id ?? type) as ClassWidgets | undefined;
    return widgets?.label ?? binding?.label ?? (binding ? inWords(widgets?.name ?? type) : type);
  }

  /** A field as the inspector calls it. */
  field(type: string, name: string): string {
    const field = fieldNamed(this.expander.library.registry.find(type), name);
    return field?.spec.label ?? inWords(field?.key ?? name);
  }

  /** The rows from an object's entity, or else from its outermost owner, down to the object. */
  chain(document: string, id: string): Row[] {
    const { rows, owners } = this.#outline(document);
    const chain: Row[] = [];
    for (let row = rows.get(id); row; row = row.$type === ENTITY ? undefined : owners.get(row)) {
      chain.unshift(row);
    }
    return chain;
  }

  /** The words for an object, such as "Lever", "Trigger volume" and "Open door". A document's root has none. */
  object(document: string, id: string): string[] {
    const { owners, parts, entityName, partNames } = this.#outline(document);
    const root = localId(this.expander.library.documents.get(document)!.root);
    const ownName = (row: Row): string =>
      (!owners.has(row) && typeof row.name === "string" && row.name) ||
      (this.#wiringName(document, row) ?? this.label(row.$type));
    return this.chain(document, id).flatMap((row) => {
      if (row.$type === ENTITY) return entityName(row);
      if (row.$id === root) return [];
      const owner = owners.get(row);
      const name = memo(partNames, owner, () => distinctNames(parts.get(owner) ?? [], ownName));
      // A slot only wraps its action.
      return row.$type === SLOT && row.$id !== id ? [] : name(row);
    });
  }

  /** The words that lead from a document to a problem's field. */
  place(document: string, problem: Problem): string[] {
    const path = segmentsOf(problem);
    const [start, ...keys] = [rowOf(path), ...path.slice(1)] as [Row?, ...(string | number)[]];
    const row = start && this.#outline(document).rows.get(start.$id);
    if (!row) return problem.path ? [problem.path] : [];
    const object = this.object(document, row.$id);
    const [instance, key] = unusedOverrideOf(problem) ?? [];
    if (instance) return [...object, this.label(instance.overrides![key!]!.type)];
    // A record's key is the designer's own text.
    const top = fieldNamed(this.expander.library.registry.find(row.$type), String(keys[0]));
    const isRecord = top !== undefined && presentShape(top.shape)[0] === "record";
    const fields = keys.map((each, at) =>
      typeof each === "number" || (isRecord && at === 1)
        ? String(each)
        : this.field(at === 0 ? row.$type : "", each),
    );
    if (row.$type !== MANIFEST || keys.length < 2) return [...object, ...fields];
    return [this.#resourceName(String(keys[1])), ...fields.slice(2)];
  }

  /** A problem's message, with names for the ids that it has. */
  message(document: string, problem: Problem): string {
    const { cause, details } = faultOf(problem);
    const stale = detailsOf(problem, reviewFaults.staleReference);
    if (stale) return this.#staleTarget(...stale) ?? problem.message;
    const [lost = ""] = detailsOf(problem, reviewFaults.missingAsset) ?? [];
    if (MADE_ID.test(lost)) return "The resource that it uses is gone";
    const [id, ...types] = detailsOf(problem, reviewFaults.wrongAssetType) ?? [];
    if (id)
      return String(reviewFaults.wrongAssetType(this.#resourceName(id), types[0]!, types[1]!));
    const misplaced = this.#misplaced(document, problem);
    if (misplaced) return String(misplaced);
    const [instance, key] = unusedOverrideOf(problem) ?? [];
    if (instance) return this.#unusedOverride(cause!, instance, key!);
    const start = rowOf(segmentsOf(problem));
    if (start?.$type !== INSTANCE || !cause || !Array.isArray(details[1])) return problem.message;
    return this.#brokenInstance(document, start as InstanceRow, problem, details[1] as string[]);
  }

  /** A problem's place and its message, on one line. */
  describe(document: string, problem: Problem): string {
    const place = this.place(document, problem).join(" › ");
    return `${place && `${place}: `}${this.message(document, problem)}`;
  }

  /** A pipeline's connection goes by its input, and a position by its node. */
  #wiringName(document: string, row: Row): string | undefined {
    if (row.$type !== CONNECTION && row.$type !== NODE_POSITION) return undefined;
    const { rows, owners, parts } = this.#outline(document);
    const target = row.$type === CONNECTION ? row.to : row.stage;
    const stage = rows.get(localId(target) ?? "");
    if (target && !stage) return undefined;
    const labelOf = ({ $type }: Row): string => this.label($type);
    const builtInNode = row.node === "scene" ? "Scene" : "Screen";
    const node = stage
      ? distinctNames(parts.get(owners.get(row)) ?? [], labelOf)(stage)
      : builtInNode;
    if (row.$type === NODE_POSITION) return `Position of ${node}`;
    return `Connection to ${node}: ${String(row.input ?? "").replace("screen.", "")}`;
  }

  /** A fault of the hierarchy, with each entity named as it is in a problem's place. */
  #misplaced(document: string, problem: Problem): Fault | undefined {
    const { entityCycle, twoParents, sharedComponent } = contentFaults;
    const named = ({ name, id = "" }: EntityName): EntityName => {
      const { rows, entityName } = this.#outline(document);
      return { name: rows.has(id) ? entityName(rows.get(id)!) : name };
    };
    const [cycle] = detailsOf(problem, entityCycle) ?? [];
    if (cycle) return entityCycle(cycle.map(named));
    const [child, parents = []] = detailsOf(problem, twoParents) ?? [];
    const places = parents.map((parent) => parent && named(parent));
    if (child) return twoParents(named(child), places);
    const sharers = detailsOf(problem, sharedComponent);
    return sharers && sharedComponent(named(sharers[0]), named(sharers[1]));
  }

  #staleTarget(id: string, document: string | undefined): string | undefined {
    const { library } = this.expander;
    const isMade = MADE_ID.test(id);
    if (document === undefined) return isMade ? "The object that it refers to is gone" : undefined;
    const name = quote(document);
    if (!library.documents.has(document)) return `It refers to ${name}, which is missing`;
    const target = this.object(document, id).join(" › ");
    if (target && library.isScene(document)) {
      return `It refers to ${quote(target)} in the scene ${name}, and nothing can refer into a scene from outside`;
    }
    if (target || localId(library.documents.get(document)!.root) === id) {
      return `It refers to ${name}, which cannot be loaded`;
    }
    return isMade ? `The object of ${name} that it refers to is gone` : undefined;
  }

  #unusedOverride(cause: Fault, { overrides }: InstanceRow, key: string): string {
    const { type, fields, added } = overrides![key]!;
    const names = Object.keys({ ...fields, ...added }).map((name) => this.field(type, name));
    const isLost = cause.code === contentFaults.missingTarget.code;
    const why = isLost
      ? contentFaults.missingTarget(String(cause.details[0]), this.label(type))
      : cause;
    const what = `Its override${names.length > 0 ? ` of ${names.join(", ")}` : ""}`;
    return String(contentFaults.unusedOverride(why, what));
  }

  /** `chain` has the documents from the instance's own to the one at fault. */
  #brokenInstance(
    home: string,
    { $id, of }: InstanceRow,
    problem: Problem,
    chain: string[],
  ): string {
    const isLoop = hasFault(problem, contentFaults.prefabCycle);
    const base = of.$document ?? home;
    const last = isLoop ? String(faultOf(problem).cause!.details[0]) : chain.at(-1)!;
    const isEntity = this.#outline(home).rows.get($id)?.$type === ENTITY;
    const subject = `Its ${isEntity ? "prefab" : "base"} ${quote(base)}`;
    let state = "cannot be loaded";
    if (isLoop) {
      const through = chain.includes(last) ? chain.slice(chain.indexOf(last) + 1, -1) : [];
      state = `contains itself${through.length > 0 ? `, through ${through.map(quote).join(" > ")}` : ""}`;
    } else if (hasFault(problem, contentFaults.missingPrefab)) state = "is missing";
    else if (hasFault(problem, contentFaults.rootlessBase)) state = "has no root";
    else if (hasFault(problem, contentFaults.missingBase))
      state = "no longer has the copied object";
    return last === base
      ? `${subject} ${state}`
      : `${subject} needs ${quote(last)}, which ${state}`;
  }

  #resourceName(id: string): string {
    const { library } = this.expander;
    const [manifest] = library.named(MANIFEST);
    const assets = manifest && rootOf(library.documents.get(manifest)!)!.assets;
    const { name } = Object((Object(assets) as DataObject)[id]) as DataObject;
    return (typeof name === "string" && name) || id;
  }

  #outline(name: string): Outline {
    return memo(this.#outlines, name, () => {
      const { expander } = this;
      const { registry, documents } = expander.library;
      const document = attempt(() => expander.expand(name).document) ?? documents.get(name)!;
      const rows = rowsOf(document);
      const [owners, parts] = [new Map<Row, Row>(), new Map<Row | undefined, Row[]>()];
      // In the order of the hierarchy. Each row is met once, so the owners have no cycle.
      const met = new Set<Row>();
      const pending = localIdsIn(document.root)
        .map((id): [string, Row?] => [id])
        .reverse();
      for (let next; (next = pending.pop());) {
        const [row, owner] = [rows.get(next[0]), next[1]];
        if (!row || met.has(row)) continue;
        met.add(row);
        if (owner) owners.set(row, owner);
        if (row.$type !== ENTITY) addTo(parts, owner, row);
        for (const id of ownedIn(registry, row).reverse()) pending.push([id, row]);
      }
      const entityName = distinctNames(
        [...met].filter(({ $type }) => $type === ENTITY),
        (row) => (typeof row.name === "string" && row.name) || "Entity",
        (row) => (owners.get(row)?.$type === ENTITY ? owners.get(row) : undefined),
      );
      return { rows, owners, parts, entityName, partNames: new Map() };
    });
  }
}
