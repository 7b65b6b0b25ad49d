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
  const fields = binding.fields.map(
    ({ key, shape, descriptor: { required, min, max, constant }, was: former }) => {
      const field = {
        type: lockedType(shape as VectorShape),
        required: required || undefined,
        min: finite(min),
        max: finite(max),
        constant: constant || undefined,
        was: former.map(unescapeKey),
      };
      return [key, tidy<LockedField>(field)] as const;
    },
  );
  const entry = {
    kind,
    version,
    was: [...was],
    retired: retired.map(unescapeKey),
    fields: sortedRecord(fields),
  };
  return [id, tidy<LockedClass>(entry)];
}
