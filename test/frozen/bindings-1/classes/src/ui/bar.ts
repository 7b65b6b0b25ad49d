import { component, persistent } from "reflectory";

@component({ id: "ui.bar" })
export class Bar {
  @persistent width = 1;
}
