const util = require("util");
const os = require("os");
const options = {
  all: { type: "boolean", short: "a" },
  file: { type: "string", short: "f", multiple: true },
  level: { type: "string", default: "1" },
};
for (const args of [
  ["-af", "x", "--file=y", "-fz", "p", "--", "-q"],
  ["--nope"],
  ["--file"],
  ["--all=1"],
  ["-f", "-a"],
])
  try {
    console.log(JSON.stringify(util.parseArgs({ args, options, allowPositionals: true, tokens: true })));
  } catch (error) {
    console.log(error.code, error.message);
  }
console.log(util.parseArgs({ args: ["--x=1", "-yz", "w"], strict: false }));
for (const value of [
  new Date(),
  new Proxy({}, {}),
  new Uint8Array(),
  Object(1),
  async function* () {},
  (function* () {})(),
  new Map().keys(),
  new TypeError(),
  Promise.resolve(),
  Object.create(Map.prototype),
])
  console.log(
    Object.keys(util.types)
      .filter((name) => util.types[name](value))
      .sort()
      .join(),
  );
const ring = () => {
  const value = { list: [] };
  value.list.push(value);
  return value;
};
console.log(
  [
    [NaN, NaN],
    [0, -0],
    [
      [1, , 2],
      [1, undefined, 2],
    ],
    [{ a: 1 }, { a: "1" }],
    [new Set([{}, 1]), new Set([1, {}])],
    [new Map([[{}, 1]]), new Map([[{}, 2]])],
    [ring(), ring()],
    [{}, Object.create(null)],
    [new Date(1), new Date(2)],
    [Buffer.of(1), Buffer.of(1)],
    [new Error("a"), new Error("b")],
    [/a/g, /a/],
    [{ a: undefined }, { b: undefined }],
  ]
    .map((pair) => +util.isDeepStrictEqual(...pair))
    .join(""),
);
console.log(
  util.stripVTControlCharacters("\x1b[1;31mred\x1b[0m \x1b]8;;http://a\x07link"),
  JSON.stringify(util.styleText(["bold", "red"], "x", { validateStream: false })),
);
console.log(
  os.EOL === "\n",
  os.type(),
  os.totalmem() > os.freemem(),
  os.cpus().length >= os.availableParallelism(),
  os.constants.signals.SIGTERM,
  os.tmpdir()[0],
  os.loadavg().length,
);
function divide(a, b, done) {
  b ? done(null, a / b) : done(new Error("zero"));
}
util
  .promisify(divide)(6, 3)
  .then(console.log)
  .then(() => util.promisify(divide)(1, 0))
  .catch((error) => {
    console.log(error.message, util.promisify(divide).name);
    util.callbackify(async (x) => x + 1)(1, (error, value) => console.log(error, value));
  });

// expect: {"values":{"all":true,"file":["x","y","z"],"level":"1"},"positionals":["p","-q"],"tokens":[{"kind":"option","name":"all","rawName":"-a","index":0},{"kind":"option","name":"file","rawName":"-f","index":0,"value":"x","inlineValue":false},{"kind":"option","name":"file","rawName":"--file","index":2,"value":"y","inlineValue":true},{"kind":"option","name":"file","rawName":"-f","index":3,"value":"z","inlineValue":true},{"kind":"positional","index":4,"value":"p"},{"kind":"option-terminator","index":5},{"kind":"positional","index":6,"value":"-q"}]}
// expect: ERR_PARSE_ARGS_UNKNOWN_OPTION Unknown option '--nope'. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- "--nope"
// expect: ERR_PARSE_ARGS_INVALID_OPTION_VALUE Option '-f, --file <value>' argument missing
// expect: ERR_PARSE_ARGS_INVALID_OPTION_VALUE Option '-a, --all' does not take an argument
// expect: ERR_PARSE_ARGS_INVALID_OPTION_VALUE Option '-f' argument is ambiguous.
// expect: Did you forget to specify the option argument for '-f'?
// expect: To specify an option argument starting with a dash use '--file=-XYZ' or '-f-XYZ'.
// expect: {
// expect:   values: [Object: null prototype] { x: '1', y: true, z: true },
// expect:   positionals: [ 'w' ]
// expect: }
// expect: isDate
// expect: isProxy
// expect: isArrayBufferView,isTypedArray,isUint8Array
// expect: isBoxedPrimitive,isNumberObject
// expect: isAsyncFunction,isGeneratorFunction
// expect: isGeneratorObject
// expect: isMapIterator
// expect: isNativeError
// expect: isPromise
// expect:
// expect: 1000101001000
// expect: red link "\u001b[1m\u001b[31mx\u001b[39m\u001b[22m"
// expect: true Linux true true 15 / 3
// expect: 2
// expect: zero divide
// expect: null 2
