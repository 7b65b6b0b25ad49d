import type { ts } from "@ts-morph/common";
import type { Shape } from "../../model/shape.js";
import { complete } from "../collections.js";
import { settleTags } from "./constant-objects.js";
import { namedAt, partOf } from "./declared.js";
import { aliasName } from "./kinds.js";
import { readObject } from "./objects.js";
import { inSourceOrder, propertiesInOrder } from "./order.js";
import { refuse, REFUSED, show, type Place } from "./place.js";
import { tagKeysOf, tagsOf, variantName } from "./tags.js";
import { refuseObject } from "./unsupported.js";

/** Reads a union of object types, which some property must tell apart. */
export function readTaggedUnion(whole: ts.Type, members: ts.Type[], place: Place): Shape {
  const { scanner } = place;
  const tags = tagKeysOf(scanner, members);
  const [anyTag] = tags;
  if (anyTag === undefined) {
    return refuse(place, "untaggedUnion", {
      cause: `is ${show(place, whole)}, and no property says which of them a saved object is`,
      remedy:
        'Give each a required property with a literal of its own, such as `kind: "circle"`. If they are one type, annotate the field with it.',
    });
  }
  const tagOf = (member: ts.Type): ts.Type | undefined => tagsOf(scanner, member, anyTag)?.[0];
  const ordered = inSourceOrder(scanner, members, whole, place.hints, tagOf);
  const keys = propertiesInOrder(scanner, ordered[0]!, place.hints).map(({ name }) => name);
  const tag = keys.find((key) => tags.includes(key)) ?? anyTag;
  const name = aliasName(scanner, whole);
  const declared = namedAt(whole, place) ?? { ...place.within };
  const variants = complete(
    ordered.map((member) => {
      if (refuseObject(member, place)) return undefined;
      if (scanner.checker.getIndexInfosOfType(member).length > 0)
        return void place.read(member, place);
      const suffix = variantName(scanner, member, tag);
      const within = partOf(declared, suffix);
      return readObject(member, { ...place, name: (name ?? place.name) + suffix, within });
    }),
  );
  if (!variants) return REFUSED;
  const objects = place.table.toModel();
  settleTags(
    variants.flatMap((each) => objects[each]!.properties.filter(({ key }) => key === tag)),
  );
  return { shape: "union", ...(name && { name }), tag, variants, declared };
}
