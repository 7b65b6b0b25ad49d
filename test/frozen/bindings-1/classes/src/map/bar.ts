import { component, persistent } from "reflectory";

@component({ id: "map.bar" })
export class Bar {
  @persistent drinks = 2;
}
