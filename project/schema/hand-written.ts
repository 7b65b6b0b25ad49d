import {
  sortedRecord,
  tidy,
  type LockedClass,
  type LockedField,
  type LockedType,
} from "../../generator/internal.js";
import {
  dispatch,
  unescapeKey,
  type ClassBinding,
  type VectorShape,
} from "../../runtime/internal.js";

const lockedType: (shape: VectorShape) => LockedType = dispatch<VectorShape, LockedType>({
  boolean: () => "boolean",
  string: () => "string",
  number: () => "number",
  int: () => "Int",
  bigint: () => "bigint",
  asset: ([asset]) => ({ asset }),
  tuple: ([tuple]) => ({ tuple }),
  choice: ([{ options }]) => ({ literals: [...options.keys()] }),
  nullable: ([of]) => ({ nullable: lockedType(of) }),
  list: ([of]) => ({ list: lockedType(of) }),
  struct: (struct) => ({ struct }),
  reference: (reference) => ({ reference }),
  value: ([value]) => ({ value }),
});

/** An infinite limit is none, and JSON could not hold it. */
function finite(limit: number | undefined): number | undefined {
  return Number.isFinite(limit) ? limit : undefined;
}

export function lockHandWritten(binding: ClassBinding): [string, LockedClass] {
  const { id, kind, version, was, retired } = binding;
  const fields = binding.fields.map(({ key, shape, descriptor, was: former }) => {
    const field = tidy<LockedField>({
      type: lockedType(shape as VectorShape),
      required: descriptor.required,
      min: finite(descriptor.min),
      max: finite(descriptor.max),
      constant: descriptor.constant,
      was: former.map(unescapeKey),
    });
    return [key, field] as const;
  });
  const names = { was: [...was], retired: retired.map(unescapeKey) };
  return [id, tidy<LockedClass>({ kind, version, ...names, fields: sortedRecord(fields) })];
}
