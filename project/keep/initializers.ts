// Collects the edits of the source files, one field at a time.
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { ts } from "@ts-morph/common";
import type { Site } from "../../generator/index.js";
import {
  isError,
  mapShape,
  memo,
  realPath,
  siteAt,
  TYPED_ARRAYS,
  type FileChange,
  type Session,
  type Shape,
  type SoundProject,
} from "../../generator/internal.js";
import {
  annotationOf,
  startingValueOf,
  unwrap,
  type FieldNode,
} from "../../generator/scan/internal.js";
import { encodeAs, findUndecoded } from "../content/encoding.js";
import { targetOf, type Job, type Target } from "./changes.js";
import { CannotKeep, type NewCode } from "./code.js";
import { applyEdits, insertion, type Edit } from "./edits.js";
import { importEdits, nameIn, type Needs } from "./imports.js";
import { quoteOf } from "./literals.js";
import { Members } from "./members.js";
import { print } from "./print.js";
import { rewrite, type Rewriter } from "./rewrite.js";
import { pathOf, type Source, type Sources } from "./sources.js";

/** The edits for one field. */
interface Draft {
  job: Job;
  source: Source;
  edits: Edit[];
  needs: Needs;
  needsScan: boolean;
}

const RETYPED = "its type comes from its initializer, and this value would change it";
const COLLECTIONS = ["Set", "Map", "Date"];

/** A field's type with the object types that it uses, to compare two scans by. */
function typeOf({ field, owner }: Target): unknown[] {
  const names = new Set<string>();
  const visit = (shape: Shape): Shape => mapShape(shape, visit, (name) => (names.add(name), name));
  const parts: unknown[] = [visit(field.shape)];
  for (const name of names)
    parts.push(owner!.objects[name]!.properties.map(({ key, shape }) => [key, visit(shape)]));
  return parts;
}

/** Whether an edit puts one number, text or boolean for another, which changes no inferred type. */
function keepsType(text: string, { start, end, text: next }: Edit): boolean {
  const kindOf = (code: string): number =>
    [/^-?[\d.][\w.+-]*$/, /^["'`]/, /^(true|false)$/].findIndex((form) => form.test(code));
  return kindOf(next) >= 0 && kindOf(next) === kindOf(text.slice(start, end));
}

export class Initializers {
  #drafts: Draft[] = [];
  /** For each file, the imports of all its drafts, so that no two take one name. */
  readonly #taken = new Map<Source, Needs>();

  constructor(
    private readonly sources: Sources,
    private readonly session: Session,
  ) {}

  /**
   * Adds the edits for one field, or none of them.
   * @throws {CannotKeep}
   */
  add(source: Source, node: FieldNode, job: Job): void {
    const { tree, bytes } = source;
    if (findUndecoded(bytes, tree.text) !== undefined)
      throw new CannotKeep("its file is neither UTF-8 nor UTF-16", "Save the file as UTF-8.");
    const needs: Needs = new Map();
    const how = this.#rewriter(source, node, job.target, needs);
    const initializer = startingValueOf(node);
    const { type, questionToken, name } = node as ts.PropertyDeclaration;
    const isUnset = job.code.kind === "literal" && job.code.value === undefined;
    let edits: Edit[] = [];
    if (initializer) edits = rewrite(initializer, job.code, job.before, how);
    else if (!isUnset)
      edits = [insertion((type ?? questionToken ?? name).end, ` = ${print(job.code, how)}`)];
    const mayRetype = how.isInferred && !edits.every((edit) => keepsType(tree.text, edit));
    const needsScan = mayRetype || needs.size > 0;
    if (edits.length > 0) this.#drafts.push({ job, source, edits, needs, needsScan });
  }

  /**
   * Scans the files as they would be, and drops the edits that do harm: an import may close a cycle,
   * and a field's type may have come from the items of a list that is now empty.
   */
  async dropHarmful(): Promise<Map<Job, CannotKeep>> {
    const harmful = new Map<Job, CannotKeep>();
    const scan = async (drafts: Draft[]): Promise<void> => {
      const files = [...this.#bytesOf(drafts)].map(([{ file }, bytes]) => [file, bytes] as const);
      const { sound, diagnostics } = await this.session.analyse(new Map(files));
      if (!sound && drafts.length > 1) {
        const half = drafts.length >> 1;
        for (const part of [drafts.slice(0, half), drafts.slice(half)]) await scan(part);
        return;
      }
      const error = diagnostics.find(isError);
      for (const { job, needs } of drafts) {
        const type = sound && typeOf(targetOf(sound, job.change));
        if (isDeepStrictEqual(type, typeOf(job.target))) continue;
        const reason =
          error && needs.size > 0
            ? new CannotKeep(`writing it would cause ${error.code}: ${error.message}`)
            : new CannotKeep(RETYPED, "Give the field a type annotation.");
        harmful.set(job, reason);
      }
    };
    const doubtful = this.#drafts.filter(({ needsScan }) => needsScan);
    if (doubtful.length > 0) await scan(doubtful);
    this.#drafts = this.#drafts.filter(({ job }) => !harmful.has(job));
    return harmful;
  }

  /** The files that differ. A link is left as it is, and its target is written. */
  changes(): FileChange[] {
    return [...this.#bytesOf(this.#drafts)].map(([{ file, bytes }, after]) => ({
      file: realPath(file),
      before: bytes,
      after,
    }));
  }

  /** Where the first line of a node that no edit touches is, once the files are written. */
  siteOf(node: ts.Node): Site {
    const source = this.sources.get(path.resolve(node.getSourceFile().fileName));
    const edits = this.#editsOf(source, this.#drafts);
    const earlier = edits.filter(({ end }) => end <= node.getStart());
    const offset = applyEdits(source.tree.text.slice(0, node.getStart()), earlier).length;
    const length = node.getText().search(/[\r\n]|$/);
    return siteAt(source.file, applyEdits(source.tree.text, edits), offset, length);
  }

  #editsOf(source: Source, drafts: Draft[]): Edit[] {
    const own = drafts.filter((draft) => draft.source === source);
    const needs = new Map(own.flatMap((draft) => [...draft.needs]));
    return [...importEdits(this.sources, source, needs), ...own.flatMap(({ edits }) => edits)];
  }

  #bytesOf(drafts: Draft[]): Map<Source, Buffer> {
    const files = new Map<Source, Buffer>();
    for (const source of new Set(drafts.map((draft) => draft.source))) {
      const text = applyEdits(source.tree.text, this.#editsOf(source, drafts));
      files.set(source, encodeAs(source.bytes, text));
    }
    return files;
  }

  #rewriter(source: Source, node: FieldNode, { field, owner }: Target, needs: Needs): Rewriter {
    const { sources } = this;
    const declaration = ts.isPropertyDeclaration(node) ? node : node.parent.parent;
    const place = { from: source.file, node: declaration };
    return {
      quote: quoteOf(source.tree),
      members: new Members(sources, place, field.shape, owner?.objects ?? {}),
      nameOf: (wanted) =>
        nameIn(
          sources,
          source,
          wanted,
          needs,
          memo(this.#taken, source, () => new Map()),
        ),
      isInferred: !annotationOf(node),
      classes: classNamesIn(sources.sound),
      isClass(expression, type) {
        const written = pathOf(unwrap(expression)) ?? [];
        const wanted = typeof type === "string" ? type : type.path.at(-1);
        const meant = sources.resolve(source.file, written).map(({ path }) => path);
        return [written, ...meant].some((names) => names.at(-1) === wanted);
      },
    };
  }
}

function classNamesIn({ model, packages }: SoundProject): NewCode["type"][] {
  const valueTypes = [model, ...packages].flatMap((each) => each.valueTypes);
  return [...COLLECTIONS, ...Object.keys(TYPED_ARRAYS), ...valueTypes.map(({ name }) => name)];
}
