// Hands a running game the edits of its pipelines' nodes and connections.
import {
  assignData,
  attempt,
  Builder,
  Fault,
  Link,
  LostTarget,
  Origins,
  refuse,
  runAfterLoad,
  sameData,
  UnknownObject,
  type Data,
  type DataObject,
} from "../../runtime/internal.js";
import { Pipeline } from "../classes/documents.js";
import type { Content } from "../content/content.js";
import type { Expander } from "../content/expand.js";
import { idOf, isReference, mapReferences, type Reference } from "../content/references.js";

export class PipelineFollower {
  /** The game's objects for the rows that were added since it started, by `document#id`. */
  readonly #added = new Map<string, object>();
  readonly #pipelines: Pipeline[];
  /** The documents that the game's pipelines are like. */
  #expander: Expander;

  constructor(private readonly content: Content) {
    this.#pipelines = content.all(Pipeline);
    this.#expander = content.shared.expander;
  }

  /** The game's object for a row, if it has one. */
  find(document: string, id: string): object | undefined {
    return this.#added.get(`${document}#${id}`) ?? this.content.shared.resolve({ document, id });
  }

  /**
   * Makes the game's pipelines like those in today's documents. A stage that stays is the same object, and
   * those that the game itself has added stay too.
   * @throws {ReflectError} if a new stage cannot be built.
   */
  follow(expander: Expander): void {
    const before = this.#expander;
    if (before === expander) return;
    this.#expander = expander;
    for (const pipeline of this.#pipelines) {
      const { id, source } = Origins.get(pipeline)!;
      const name = source.name!;
      const [old, now] = [before, expander].map((each) => attempt(() => wiringOf(each, name, id)));
      if (!now || sameData(old, now)) continue;
      const link = (data: Data): Data =>
        mapReferences(data, (reference) => new Link(this.#objectFor(reference, name)));
      const isOwn = (stage: object): boolean => Origins.get(stage)?.source.name !== name;
      const stages = (link(now.stages) as Link[]).map(({ target }) => target);
      const own = pipeline.stages.filter((stage) => isOwn(stage) && !stages.includes(stage));
      const connections = now.connections.map((row) => {
        const connection = this.#objectFor({ $ref: String(row.$id) }, name);
        this.#fill(connection, link(row) as DataObject);
        return connection;
      });
      const known = stages.filter((stage) => this.content.registry.of(stage));
      Object.assign(pipeline, { stages: [...known, ...own], connections });
    }
  }

  #objectFor(reference: Reference, home: string): object {
    const [name, id] = [reference.$document ?? home, idOf(reference)];
    const known = this.find(name, id);
    if (known && !(known instanceof LostTarget)) return known;
    const { registry, context } = this.content;
    const row = this.#expander.library.documents.has(name) && this.#expander.row(name, id);
    if (!row) return new LostTarget(reference);
    const binding = registry.find(row.$type);
    if (!binding?.create) return new UnknownObject(row.$type);
    const builder = new Builder(registry, context);
    const made = builder.make(binding, row);
    if (made instanceof Fault) refuse(row, made);
    Origins.set(made, { id, source: { name, highestId: 0 } });
    this.#added.set(`${name}#${id}`, made);
    this.#fill(
      made,
      mapReferences(row, (inner) => new Link(this.#objectFor(inner, name))),
    );
    if (binding.afterLoad) runAfterLoad([[made, binding]], builder);
    return made;
  }

  #fill(object: object, row: DataObject): void {
    const { $id: _id, $type: _type, ...fields } = row;
    const { registry, context } = this.content;
    assignData(registry, object, fields, { restore: true, context });
  }
}

/** A pipeline's list of stages, and the rows of its connections with every field. */
function wiringOf(
  expander: Expander,
  name: string,
  id: string,
): { stages: Data[]; connections: DataObject[] } | undefined {
  const row = expander.library.documents.has(name) && expander.row(name, id);
  if (!row) return undefined;
  const [stages, connections] = [row.stages, row.connections].map((list) =>
    Array.isArray(list) ? list.filter(isReference) : [],
  );
  const open = { from: null, output: "", to: null, input: "", fromChain: false };
  const rows = connections!.flatMap((each) => expander.row(name, idOf(each)) ?? []);
  return { stages: stages!, connections: rows.map((each) => ({ ...open, ...each })) };
}
