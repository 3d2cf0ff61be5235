// What an object gains must be seen by code that knew it before, inherited names included.
class Parser {
  constructor() {
    this.position = 0;
  }
  step() {
    return "inherited";
  }
}
const parser = new Parser();
const look = (object) => `${object.position} ${object.step()} ${object.late}`;
for (let round = 0; round < 2000; round++) look(parser);
parser.other = 1;
print(look(parser)); // expect: 0 inherited undefined
parser.late = 2;
print(look(parser)); // expect: 0 inherited 2
parser.step = () => "own";
print(look(parser)); // expect: 0 own 2
