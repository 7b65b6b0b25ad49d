export type { ServedProject } from "./project.js";
export {
  API,
  TOKEN_HEADER,
  type BuildResult,
  type FileBody,
  type FileChange,
  type Listing,
  type ProjectInfo,
  type SaveResult,
  type StoredFile,
} from "./protocol.js";
