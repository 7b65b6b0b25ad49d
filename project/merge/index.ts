// The merge of documents, without the locks that `schema.ts` reads. The level editor runs it in its page.
export { mergeDocuments } from "./documents.js";
export { aliasesOf, type MergeHints } from "./hints.js";
export { own, type Side, type Three } from "./three.js";
export { areApart } from "./versions.js";
