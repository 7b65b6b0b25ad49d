// Finds what a loaded object lacks, by walking its live data along the shapes of its fields.
import { TriggerRef, type Registry } from "../../runtime/index.js";
import {
  allowsEmptySlots,
  dispatch,
  fullFields,
  fullStoredShape,
  inSourceOrder,
  isPlain,
  isUndefined,
  Link,
  LostTarget,
  presentShape,
  propertyNamed,
  tupleItem,
  untagged,
  untypedKindOf,
  type Codec,
  type Data,
  type Field,
  type FieldShape,
  type Path,
  type Widgets,
} from "../../runtime/internal.js";
import type { Reference } from "../content/references.js";

export interface Findings {
  /** Is called for the object itself, and for each struct in it. */
  object?(path: Path, type: string): void;
  unset(path: Path): void;
  stale(path: Path, reference: Reference): void;
  asset(path: Path, id: string, type: string): void;
}

type Check = (data: Data | undefined, path: Path, found: Findings) => void;

const pass: Check = () => {};

const reference: Check = (data, path, found) => {
  const lost = data instanceof Link && data.target instanceof LostTarget && data.target;
  if (lost) found.stale(path, lost.reference as Reference);
};

/** `of` is the check of every item, or a check for each position. */
function eachItem(of: Check | Check[], rest?: number): Check {
  if ([of].flat().every((check) => check === pass)) return pass;
  return (data, path, found) => {
    for (const [index, item] of Array.isArray(data) ? data.entries() : []) {
      const check = Array.isArray(of) ? tupleItem(of, rest, index, (data as Data[]).length) : of;
      check?.(item, [...path, index], found);
    }
  };
}

/** The properties of `codec` are not entries. */
function eachEntry(of: Check, codec?: Codec): Check {
  return (data, path, found) => {
    for (const [name, item] of isPlain(data) ? Object.entries(data) : []) {
      if (!codec || propertyNamed(codec, name) === undefined) of(item, [...path, name], found);
    }
  };
}

/** Gives the check of an object's live data. `editorOnly` fields are passed over, as no build has them. */
export function createInspection(registry: Registry, widgets: Widgets): Check {
  /** By class, object type or value type. Each check is made on first use, as a type may contain itself. */
  const made = new Map<object, Check>();
  const lazily =
    (type: object, make: () => Check): Check =>
    (data, path, found) =>
      (made.get(type) ?? made.set(type, make()).get(type)!)(data, path, found);
  const isEmptyTrigger = (data: Data | undefined): boolean =>
    isPlain(data) &&
    data.volume === null &&
    registry.find(data.$type as string)?.class() === TriggerRef;

  const checkFields = (fields: Field[]): Check => {
    const checks = fields
      .filter(({ descriptor }) => !descriptor.editorOnly)
      .map(
        (field) => [field, checkOf(field.shape), presentShape(field.shape)[0] === "asset"] as const,
      );
    return (data, path, found) => {
      if (!isPlain(data)) return;
      for (const [{ name, descriptor }, check, isAsset] of checks) {
        const value = data[name];
        const empty = value === undefined || isUndefined(value) || (value === "" && isAsset);
        if ((descriptor.required && empty) || isEmptyTrigger(value)) found.unset([...path, name]);
        else if (check !== pass) check(value, [...path, name], found);
      }
    };
  };
  const object = (codec: Codec): Check =>
    lazily(codec, () => checkFields(inSourceOrder(codec.fields)));
  const instance: Check = (data, path, found) => {
    const binding = isPlain(data) ? registry.find(data.$type as string) : undefined;
    if (!binding) return;
    found.object?.(path, binding.id);
    lazily(binding, () => checkFields(fullFields(binding, widgets)))(data, path, found);
  };

  const untyped: Check = (data, path, found) => {
    const kind = untypedKindOf(data);
    if (kind === "list") eachItem(untyped)(data, path, found);
    else if (kind === "record" || kind === "sparse") eachEntry(untyped)(data, path, found);
    else (kind === "struct" ? instance : reference)(data, path, found);
  };

  const checkOf: (shape: FieldShape) => Check = dispatch<FieldShape, Check>({
    scalar: () => pass,
    choice: () => pass,
    flags: () => pass,
    typedArray: () => pass,
    asset:
      ([type]) =>
      (data, path, found) => {
        if (typeof data === "string" && data !== "") found.asset(path, data, type);
      },
    optional: ([of]) => checkOf(of),
    nullable: ([of]) => checkOf(of),
    list: ([of]) => (allowsEmptySlots(of) ? untyped : eachItem(checkOf(of))),
    set: ([of]) => eachItem(checkOf(of)),
    tuple: ([items, { rest } = {}]) =>
      eachItem(
        items.map((item) => checkOf(item)),
        rest,
      ),
    map: ([key, of]) => eachItem(eachItem([checkOf(key), checkOf(of)])),
    record: ([, of]) => eachEntry(checkOf(of)),
    object: ([codec]) => object(codec()),
    union([union]) {
      const { tag, choice, codecs } = union();
      return (data, path, found) => {
        const place =
          (isPlain(data) ? choice.places.get(choice.fromData.get(data[tag.name])) : undefined) ??
          -1;
        if (place >= 0) object(codecs[place]!)(data, path, found);
      };
    },
    oneOf:
      ([oneOf]) =>
      (data, path, found) => {
        const member = data === undefined ? data : oneOf().memberOfData(registry, data);
        if (member) lazily(member, () => checkOf(member.shape))(untagged(data!), path, found);
      },
    indexed([codec, , of]) {
      const checks = [object(codec()), eachEntry(checkOf(of), codec())];
      return (...parts) => checks.forEach((check) => check(...parts));
    },
    struct: () => instance,
    reference: () => reference,
    untyped: () => untyped,
    value([id]) {
      const binding = registry.value(id);
      return lazily(binding, () => checkOf(fullStoredShape(binding, widgets)));
    },
  });
  return instance;
}
