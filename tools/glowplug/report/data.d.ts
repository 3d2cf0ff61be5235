// The JSON that the command puts into the page, and what the page makes of it.

interface Finding {
  function: number;
  offset: number;
  line: number;
  count: number;
  text: string;
}

interface Index {
  file: string;
  hasProfile: boolean;
  stale?: string;
  functions: { name: string; file: string; line: number; heat: number; invocations: number }[];
  megamorphic: Finding[];
  deoptimizations: Finding[];
}

interface Block {
  id: number;
  weight: number;
  successors: { block: number; weight: number }[];
}

interface Call {
  target: string;
  via: unknown[];
  frequency: number;
  size: number;
  inlined: boolean;
  reason: string;
  source_offset?: number;
}

type SourceRow = [offset: number, line: number, text: string];
type Site = [offset: number, count: number, role: string, taken: number, polymorphism: string, text: string];
type Stage = "bytecode" | "graph" | "llvm" | "asm";

/** Only the hottest functions have stages, and only those with a graph have its calls and blocks. */
interface FunctionData extends Record<Stage, [text: string, offset?: number][]> {
  source: SourceRow[];
  sites: Site[];
  exits: [offset: number, count: number, reason: string][];
  refusal?: string;
  calls: Call[];
  spent: number;
  budget: number;
  blocks: Block[];
}

interface Place {
  block: Block;
  order: number;
  layer: number;
  weight: number;
  parent?: Place;
  column: number;
  x: number;
  y: number;
}

interface Mark {
  kind: string;
  label: string;
  detail: string;
}

interface Note {
  count: number;
  marks: Mark[];
}

type Content = Node | string | false | undefined;
type Tied = HTMLElement | SVGElement;

interface Picker {
  tie<T extends Tied>(node: T, offset?: number): T;
  pick(row: number, clicked?: Element): void;
}
