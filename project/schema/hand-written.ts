import {
  sortedRecord,
  tidy,
  type LockedClass,
  type LockedField,
  type LockedType,
} from "../../generator/internal.js";
import { unescapeKey, type ClassBinding, type WidgetBuilder } from "../../runtime/internal.js";

/** A hand-written type describes its shapes to a widget builder, and this one takes them down. */
const SCRIBE: Partial<WidgetBuilder<unknown, LockedType, LockedType>> = {
  field: (_, type) => type,
  boolean: () => "boolean",
  string: () => "string",
  number: () => "number",
  int: () => "Int",
  bigint: () => "bigint",
  asset: (asset) => ({ asset }),
  tuple: (tuple) => ({ tuple }),
  choice: (...literals) => ({ literals }),
  nullable: (nullable) => ({ nullable }),
  list: (list) => ({ list }),
  struct: (...struct) => ({ struct }),
  reference: (...reference) => ({ reference }),
  value: (value) => ({ value }),
};

/** An infinite limit is none, and JSON could not hold it. */
function finite(limit: number | undefined): number | undefined {
  return Number.isFinite(limit) ? limit : undefined;
}

export function lockHandWritten(binding: ClassBinding): [string, LockedClass] {
  const { id, kind, version, was, retired } = binding;
  const types = binding.rows!(SCRIBE as WidgetBuilder) as LockedType[];
  const fields = binding.fields.map(
    ({ key, descriptor: { required, min, max, constant }, was: former }, index) => {
      const field = {
        type: types[index]!,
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
