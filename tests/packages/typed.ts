enum Colour { Red, Green }
interface Shape { readonly colour: Colour; area(): number }

export class Circle implements Shape {
  constructor(readonly colour: Colour, private radius = 1) {}
  area = () => Math.PI * this.radius ** 2;
}

export async function* largest<T extends Shape>(shapes: Iterable<T>) {
  yield [...shapes].sort((a, b) => b.area() - a.area()).at(0)?.colour ?? "none";
}

// These two are wrong on purpose.
export const count: number = new Map([["é", "x"]]).get("é");
new Circle(Colour.Blue);
