function Point() {}
function make() {
  const point = new Point();
  point.x = 1;
  return Object.keys(point).length;
}
print(make(), make()); // expect: 1 1
Object.defineProperty(Point.prototype, "x", { set() {}, configurable: true });
print(make(), make()); // expect: 0 0
Object.defineProperty(Point.prototype, "x", { value: 0, writable: true });
print(make(), make()); // expect: 1 1
Object.freeze(Point.prototype);
print(make(), make()); // expect: 0 0
