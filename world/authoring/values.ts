// Adds live objects and field values to a document.
import type { Registry } from "../../runtime/index.js";
import {
  fieldNamed,
  assignData,
  coreFaults,
  isList,
  Link,
  Origins,
  refuse,
  writeDocument,
  type Data,
  type DataObject,
  type Origin,
  type Path,
} from "../../runtime/internal.js";
import { idOf, localIdsIn, mapReferences } from "../content/references.js";
import { ContentSink } from "../content/sink.js";
import { createBlank } from "../content/stand-ins.js";
import { asStored, type Edit, type Fragment } from "./edit.js";
import { editFaults } from "./faults.js";

/** Writes objects under new ids, without recording those ids on the objects. */
class FreshSink extends ContentSink {
  readonly given = new Map<object, string>();

  constructor(
    registry: Registry,
    private readonly value: object,
    private readonly newId: () => string,
  ) {
    super(registry, value, {});
  }

  protected override isForeign(_: object, { source: { name } }: Origin): boolean {
    const roots = isList(this.value) ? this.value : [this.value];
    return name !== undefined && !roots.some((root) => Origins.get(root)?.source.name === name);
  }

  override ids(): string[] {
    return this.members.map((member) => this.given.set(member, this.newId()).get(member)!);
  }

  override enrol(): void {}
}

/** Live objects as rows with new ids. What they refer to in a named document stays a reference. */
export function fragmentOf(
  edit: Edit,
  value: object,
  home: string,
): Fragment & { root: Data; members: Map<object, string> } {
  const sink = new FreshSink(edit.registry, value, edit.newId);
  const { root, objects, types } = writeDocument(sink, value);
  return { root, top: localIdsIn(root), rows: asStored(objects, home), types, members: sink.given };
}

/** Refuses a value as `setParameters` would. A blank object stands in for each reference's target. */
function check(edit: Edit, name: string, id: string, changes: DataObject): void {
  const { registry } = edit;
  const blank = (document: string, target: string): object => {
    const { $type } = edit.row(document, target);
    return createBlank(registry.find($type)) ?? refuse(document, coreFaults.unknownClass($type));
  };
  const live = mapReferences(changes, (reference) => {
    const { $document = name } = reference;
    if ($document !== name && edit.library.isScene($document)) {
      refuse(name, editFaults.referenceIntoScene($document));
    }
    return new Link(blank($document, idOf(reference)));
  });
  assignData(registry, blank(name, id), live, { dryRun: true });
}

export function setField(edit: Edit, name: string, id: string, key: string, value: Data): void {
  const row = edit.row(name, id);
  const field = fieldNamed(edit.registry.find(row.$type), key);
  const path: Path = [{ name, inside: [row, key] }];
  if (!field) refuse(path, coreFaults.unknownField(row.$type, key));
  if (field.descriptor.inline && localIdsIn(value).length > 0) {
    refuse(path, editFaults.inlineField);
  }
  check(edit, name, id, { [field.name]: value });
  edit.store(name, id, field.name, asStored(value, name));
}
