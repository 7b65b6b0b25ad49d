import type { ts } from "@ts-morph/common";
import type { Shape } from "../../model/shape.js";
import { complete } from "../collections.js";
import { settleTags } from "./constant-objects.js";
import { namedAt, partOf } from "./declared.js";
import { aliasName } from "./kinds.js";
import { readObject } from "./objects.js";
import { inSourceOrder, propertiesInOrder } from "./order.js";
import { REFUSED, type Place } from "./place.js";
import { tagKeysOf, tagsOf, variantName } from "./tags.js";
import { refuseObject } from "./unsupported.js";

/** Reads a union of object types, which the literals of some property tell apart. */
export function readTaggedUnion(whole: ts.Type, members: ts.Type[], place: Place): Shape {
  const { scanner } = place;
  const tags = tagKeysOf(scanner, members);
  const anyTag = tags[0]!;
  const tagOf = (member: ts.Type): ts.Type | undefined => tagsOf(scanner, member, anyTag)?.[0];
  const ordered = inSourceOrder(scanner, members, whole, place.hints, tagOf);
  const keys = propertiesInOrder(scanner, ordered[0]!, place.hints).map(({ name }) => name);
  const tag = keys.find((key) => tags.includes(key)) ?? anyTag;
  const name = aliasName(scanner, whole);
  const declared = namedAt(whole, place) ?? { ...place.within };
  const variants = complete(
    ordered.map((member) => {
      if (refuseObject(member, place)) return undefined;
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
