// Today's layouts have no room for kept data. An object that holds some is written from its plain
// data, under an entry in the header that is made to fit it.
import type { ClassBinding } from "../bindings/binding.js";
import { isPlain, Link, memo, type Data, type DataObject } from "../data/data.js";
import { UnknownObject } from "../data/origin.js";
import { abortFastPath } from "../error.js";
import { DocumentSink } from "../save/save-document.js";
import { Writer } from "../save/writer.js";
import { Encoder } from "./encoder.js";
import type { FieldLayout, Layout } from "./layout.js";

/** Leaves references as links, since an object gets its place when its bytes are written. */
export class LinkingSink extends DocumentSink {
  override refer(target: object): Data {
    return new Link(target);
  }
}

function layoutFor(data: Data): Layout {
  if (data === null) return ["choice", null as never];
  if (data instanceof Link) return "reference";
  if (Array.isArray(data)) return ["tuple", ...data.map(layoutFor)];
  if (typeof data !== "object") return typeof data as "string";
  const entries = Object.entries(isPlain(data) ? data : abortFastPath());
  return ["fields", ...entries.map(([name, value]): FieldLayout => [name, layoutFor(value)])];
}

export class KeptEncoder extends Encoder {
  /** The objects that today's layouts fit. */
  fitting!: Set<object>;
  readonly #entries = new Map<string, ClassBinding>();
  readonly #rows = new Map<object, DataObject>();

  protected override entryFor(target: object, binding: ClassBinding | undefined): ClassBinding {
    if (this.fitting.has(target)) return binding!;
    const sink = this.table as LinkingSink;
    const data = binding
      ? new Writer(sink.registry, sink).fields(target, binding)
      : sink.adopt(target instanceof UnknownObject ? target.data : abortFastPath());
    const { $id: _, $type: id, ...row } = data as DataObject;
    const layouts = [layoutFor(row)];
    if (binding) sink.use(binding);
    this.#rows.set(target, row);
    const toData = (self: object): void =>
      Object.values(this.#rows.get(self)!).forEach(this.#write);
    const entry = { id, layouts, place: 0, toData } as unknown as ClassBinding;
    return memo(this.#entries, JSON.stringify(entry), () => entry);
  }

  readonly #write = (data: Data): void => {
    if (data instanceof Link) this.refer(data.target, this.table.registry.of(data.target));
    else if (typeof data !== "object") this[typeof data as "string"](data);
    else {
      // A tuple starts with its length. An object lacks no property, and `null` is the only choice.
      this.count(Array.isArray(data) ? data.length : 0);
      Object.values(data ?? {}).forEach(this.#write);
    }
  };
}
