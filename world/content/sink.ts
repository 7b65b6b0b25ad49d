import { DocumentSink } from "../../runtime/internal.js";

/** A save beside content, whose objects stay in their documents whatever holds them. */
export class ContentSink extends DocumentSink {
  override findMoved = (): boolean => false;
}
