import { expected, faultOf, problemAt, refuse, segmentsOf } from "../../runtime/internal.js";
import { ReflectError } from "../../runtime/index.js";
import { decode, type Encoding } from "./encoding.js";
import { limonFaults } from "./faults.js";
import type { LimonFile, Source, Warn } from "./model.js";
import { place } from "./placing.js";
import { readLists } from "./read-lists.js";
import { checkReferences } from "./references.js";
import { KINDS } from "./sites.js";
import { elementsOf, Xml } from "./xml.js";

/** The options of `readLimon`. */
interface ReadOptions {
  /** Called for stale references, and for input that Limon reads differently from how it is written. */
  onWarning?: Warn | undefined;
  /** Puts parameters that Limon would reject into their lists' `rejected`, instead of throwing. */
  keepRejected?: boolean | undefined;
  /**
   * Gives an empty list to each named owner that has no list element. `writeLimon` adds the element
   * once the list has parameters.
   */
  emptyLists?: boolean | undefined;
}

/** Warns of well-formed XML that keeps Limon from loading the file or a part of it. */
function checkFile(xml: Xml, kind: LimonFile["kind"], encoding: Encoding): void {
  const { root, text } = xml;
  if (encoding.startsWith("utf-16")) xml.warn({ start: 0 }, limonFaults.utf16Xml);
  const start = text.indexOf("<");
  if (start < root.start && (kind === "map" || kind === "options")) {
    xml.warn({ start }, limonFaults.rootNotFirst(root.name));
  }
  const older = kind === "options" && elementsOf(root).find(({ name }) => name !== "Parameter");
  if (older) xml.warn(older, limonFaults.olderOption(older.name));
}

/**
 * Reads every parameter list of a map, pipeline, node graph or options file.
 * @throws {ReflectError} with the line of malformed XML, or of each parameter that Limon would
 * reject.
 * @example
 * ```ts
 * const file = readLimon(fs.readFileSync("World.xml"));
 * file.lists.map(({ owner }) => owner); // gives ["Hero"]
 * ```
 */
export function readLimon<From extends Source>(
  source: From,
  { onWarning: warn = () => {}, keepRejected = false, emptyLists = false }: ReadOptions = {},
): LimonFile<From> {
  const { text, encoding } = decode(source);
  const xml = new Xml(text, warn);
  const roots = "the root <World>, <GraphicsPipeline>, <NodeGraph> or <Options>";
  const kind = KINDS.get(xml.root.name);
  if (!kind) refuse({ line: xml.lineOf(xml.root) }, expected(roots, `<${xml.root.name}>`));
  checkFile(xml, kind, encoding);

  const lists = readLists(xml, emptyLists).map(({ list }) => list);
  const rejected = lists.flatMap((list) => list.rejected);
  if (rejected.length > 0 && !keepRejected) {
    throw new ReflectError(rejected.map((each) => problemAt(segmentsOf(each), faultOf(each))));
  }
  for (const list of lists) if (!list.dropped) place(list).misplaced.forEach((each) => warn(each));
  if (kind === "map") checkReferences(xml.root, lists, warn);
  return { kind, lists, source };
}
