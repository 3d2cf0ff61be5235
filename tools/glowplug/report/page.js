// The report's page. The program's text reaches it only as JSON, and the document only as text nodes.
// The address is #FUNCTION or #FUNCTION@OFFSET, so that a line can be linked to.
/* global drawFlow */

const MAX_LISTED = 300;
const MAX_MARKS = 6;
const CHUNK_ROWS = 100;
const ROW_HEIGHT = 19;

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const load = (id) => JSON.parse(byId(id).textContent);
/** @type {Index} */
const index = load("index");
const totalHeat = index.functions.reduce((sum, { heat }) => sum + heat, 0) || 1;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const filter = /** @type {HTMLInputElement} */ (byId("filter"));
/**
 * The function on show: its number, and how to pick a source offset in it.
 * @type {{number: number, pick: (offset: number) => void} | null}
 */
let shown = null;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
const exact = new Intl.NumberFormat("en").format;
/** @type {(number: number) => string} */
const rough = (number) =>
  number && number < 0.001 ? "0.001" : compact(number < 1 ? +number.toFixed(3) : number);
/** @type {(share: number) => string} */
const percent = (share) => `${+(100 * share).toFixed(share < 0.1 || share > 0.9 ? 1 : 0)}%`;
/** @type {(text: string, length: number) => string} */
const clip = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

/** @type {(description: string, properties: object, ...children: (Content | Content[])[]) => HTMLElement} */
function element(description, properties, ...children) {
  const [tag, ...classes] = description.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  if (classes.length) node.className = classes.join(" ");
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

/** @type {(name: string, title: string, note: string | false, ...children: Content[]) => HTMLElement} */
const panel = (name, title, note, ...children) =>
  element(`section.${name}`, {}, element("h2", {}, title, note && element("small", {}, note)), ...children);

function listFunctions() {
  const wanted = filter.value.toLowerCase();
  /** @type {HTMLElement[]} */
  const links = [];
  let count = 0;
  index.functions.forEach(({ name, file, line, heat }, number) => {
    if (!name.toLowerCase().includes(wanted) || ++count > MAX_LISTED) return;
    /** @param {Finding[]} findings */
    const has = (findings) => findings.some((finding) => finding.function === number);
    const link = element(
      "a",
      {
        href: `#${number}`,
        title: `${name} (${file}:${line})`,
        ariaCurrent: number === shown?.number ? "page" : null,
      },
      element("span.name", {}, name === "<top level>" ? `${name} ${file}` : name),
      has(index.megamorphic) && element("span.mark.megamorphic", { title: "megamorphic" }, "M"),
      has(index.deoptimizations) && element("span.mark.deoptimized", { title: "deoptimized" }, "D"),
      index.hasProfile && element("small", {}, percent(heat / totalHeat)),
    );
    link.style.setProperty("--share", `${heat / (index.functions[0].heat || 1)}`);
    links.push(link);
  });
  if (count > MAX_LISTED)
    links.push(element("p", {}, `${exact(count - MAX_LISTED)} more; type to find them.`));
  byId("functions").replaceChildren(...links);
}

/** @type {(headings: string[], rows: Content[][]) => HTMLElement} */
function table(headings, rows) {
  /** @type {(tag: string, cells: Content[]) => HTMLElement} */
  const row = (tag, cells) =>
    element(
      "tr",
      {},
      cells.map((cell) => element(tag, {}, cell)),
    );
  return element(
    "table",
    {},
    row("th", headings),
    rows.map((cells) => row("td", cells)),
  );
}

/** @type {(title: string, note: string, findings: Finding[], headings: string[], absence: string) => HTMLElement} */
function findingsPanel(title, note, findings, headings, absence) {
  const rows = findings.map(({ function: number, offset, line, count, text }) => {
    const { name, file } = index.functions[number];
    return [
      exact(count),
      element("a", { href: `#${number}@${offset}` }, clip(name, 40)),
      `${file}:${line}`,
      clip(text, 200),
    ];
  });
  return panel("findings", title, note, rows.length ? table(headings, rows) : element("p", {}, absence));
}

function showOverview() {
  const hottest = index.functions
    .slice(0, 10)
    .map(({ name, file, line, heat, invocations }, number) => [
      percent(heat / totalHeat),
      element("a", { href: `#${number}` }, clip(name, 40)),
      `${file}:${line}`,
      exact(invocations),
    ]);
  const parts = index.hasProfile
    ? [
        index.stale && element("p", {}, `${index.stale}.`),
        panel(
          "hottest",
          "Hottest functions",
          "by their share of all recorded operations",
          table(["share", "function", "place", "invocations"], hottest),
        ),
        findingsPanel(
          "Deoptimizations",
          "compiled code went back to the interpreter",
          index.deoptimizations,
          ["times", "function", "place", "reason"],
          'None are recorded. To record them, run the executable with GLOWPLUG_OPTIONS="--record more.yaml", and merge that into the profile.',
        ),
        findingsPanel(
          "Megamorphic sites",
          "too many shapes or targets for a fast path",
          index.megamorphic,
          ["count", "function", "place", "saw"],
          "None.",
        ),
      ]
    : [
        element(
          "p",
          {},
          `There is no profile, and so no feedback. Get one with: glowplug record ${index.file}`,
        ),
      ];
  const note = `${exact(index.functions.length)} functions${index.hasProfile ? " ran" : ""}`;
  main.replaceChildren(
    element("h1", {}, index.file, element("small", {}, note)),
    ...parts.flatMap((part) => part || []),
  );
}

// The browser lays out only the chunks that are in sight.
/** @param {HTMLElement[]} rows */
function scroller(rows) {
  const scroll = element("div.scroll", {});
  for (let start = 0; start < rows.length; start += CHUNK_ROWS) {
    const chunk = element("div.chunk", {}, rows.slice(start, start + CHUNK_ROWS));
    chunk.style.containIntrinsicHeight = `auto ${chunk.children.length * ROW_HEIGHT}px`;
    scroll.append(chunk);
  }
  return scroll;
}

/** @type {(source: SourceRow[]) => (offset: number) => number} */
function rowFinder(source) {
  return (offset) => {
    let [low, high] = [0, source.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (source[middle][0] <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  };
}

/** @type {(site: Site, invocations: number) => Mark} */
function siteMark([, count, role, taken, polymorphism, text], invocations) {
  const frequency = `×${rough(invocations ? count / invocations : 0)}`;
  const detail = `${exact(count)} times${text && `: ${text}`}`;
  if (polymorphism)
    return {
      kind: polymorphism,
      label: role === "call" ? `${polymorphism} call ${frequency}` : polymorphism,
      detail,
    };
  if (role === "call")
    return { kind: role, label: `${clip(text.replace(/.*\.prototype\./, ""), 24)} ${frequency}`, detail };
  if (role !== "branch") return { kind: role, label: `${role} ${frequency}`, detail };
  const label = `${percent(1 - taken / count)} : ${percent(taken / count)}`;
  return {
    kind: role,
    label,
    detail: `went on ${exact(count - taken)} times, and jumped ${exact(taken)} times`,
  };
}

// For each source row: its highest count, if it has sites, and its marks, the worst first.
/** @type {(data: FunctionData, invocations: number, rowAt: (offset: number) => number) => Note[]} */
function annotate(data, invocations, rowAt) {
  /** @type {Note[]} */
  const notes = data.source.map(() => ({ count: -1, marks: [] }));
  for (const [offset, count, reason] of data.exits)
    notes[rowAt(offset)]?.marks.push({
      kind: "deoptimized",
      label: `deoptimized ${compact(count)}×`,
      detail: reason,
    });
  for (const site of data.sites) {
    const note = notes[rowAt(site[0])];
    if (note) note.count = Math.max(note.count, site[1]);
    if (site[2]) note?.marks.push(siteMark(site, invocations));
  }
  /** @param {Mark} mark */
  const rank = ({ kind }) => ["polymorphic", "megamorphic", "deoptimized"].indexOf(kind);
  for (const { marks } of notes) marks.sort((left, right) => rank(right) - rank(left));
  return notes;
}

/** @param {Mark} mark */
const markElement = ({ kind, label, detail }) => element(`span.mark.${kind}`, { title: detail }, label);

/** @type {(source: SourceRow[], notes: Note[]) => HTMLElement[]} */
function sourceRows(source, notes) {
  const highest = notes.reduce((most, { count }) => Math.max(most, count), 1);
  const indent = source.reduce(
    (least, [, , text]) => (text.trim() ? Math.min(least, text.search(/\S/)) : least),
    Infinity,
  );
  return source.map(([, line, text], number) => {
    const { count, marks } = notes[number];
    const gutter = element("span.count", {}, count >= 0 && compact(count));
    if (count > 0) gutter.style.setProperty("--share", `${count / highest}`);
    const more = marks.length > MAX_MARKS && element("span.mark", {}, `+${marks.length - MAX_MARKS}`);
    const content = element(
      "span.text",
      {},
      element("code", {}, text.slice(indent)),
      marks.slice(0, MAX_MARKS).map(markElement),
      more,
    );
    const row = element(
      count ? "div.row" : "div.row.cold",
      {},
      gutter,
      element("span.line", {}, `${line}`),
      content,
    );
    row.dataset.row = `${number}`;
    return row;
  });
}

/** @param {Element} node */
function reveal(node) {
  const scroll = /** @type {Element} */ (node.closest(".scroll"));
  const [box, frame] = [node.getBoundingClientRect(), scroll.getBoundingClientRect()];
  if (box.top < frame.top || box.bottom > frame.bottom - ROW_HEIGHT)
    scroll.scrollTop += box.top - frame.top - frame.height / 4;
}

// Ties elements to source rows, and lights up all that belong to one.
/** @type {(rowAt: (offset: number) => number, onPick: (row: number) => void) => Picker} */
function createPicker(rowAt, onPick) {
  const members = new Map();
  /** @type {Tied[]} */
  let picked = [];
  /** @type {Picker["tie"]} */
  function tie(node, offset) {
    if (offset === undefined) return node;
    const row = rowAt(offset);
    node.dataset.row ??= `${row}`;
    if (!members.has(row)) members.set(row, []);
    members.get(row).push(node);
    return node;
  }
  /** @type {Picker["pick"]} */
  function pick(row, clicked) {
    for (const node of picked) node.classList.remove("picked");
    picked = members.get(row) ?? [];
    onPick(row);
    const firsts = new Map();
    for (const node of picked) {
      node.classList.add("picked");
      if (!firsts.has(node.closest(".scroll"))) firsts.set(node.closest(".scroll"), node);
    }
    firsts.delete(clicked?.closest(".scroll"));
    firsts.forEach(reveal);
  }
  return { tie, pick };
}

/** @type {(data: FunctionData, picker: Picker) => HTMLElement} */
function inliningPanel({ calls, spent, budget }, picker) {
  const rows = calls.map(({ target, via, frequency, size, inlined, reason, source_offset }) => {
    const verdict = element(
      inlined ? "span.inlined" : "span",
      {},
      `${"  ".repeat(via.length)}${inlined ? "✓" : "✗"} `,
    );
    const text = `${target.replace(".prototype.", ".")} ×${rough(frequency)}, ${size} B, ${reason}`;
    return picker.tie(
      element(inlined ? "div.row" : "div.row.rejected", { title: text }, verdict, text),
      source_offset,
    );
  });
  return panel(
    "inlining",
    "Inlining",
    `${spent} of ${budget} bytes`,
    rows.length ? scroller(rows) : element("p", {}, "No candidates."),
  );
}

/** @type {(data: FunctionData, graphRows: HTMLElement[], picker: Picker) => HTMLElement} */
function flowPanel({ blocks, graph }, graphRows, picker) {
  const starts = graph.flatMap(([text], number) => (text.startsWith("b") ? [number] : []));
  const spans = new Map(blocks.map((block, order) => [block, [starts[order], starts[order + 1]]]));
  const drawing = drawFlow(blocks, rough, (node, block) => {
    const [start, end] = spans.get(block) ?? [];
    const rows = graph.slice(start, end);
    node.classList.toggle("exit", rows[rows.length - 1][0].trimStart().startsWith("Exit"));
    for (const [, offset] of rows) picker.tie(node, offset);
    node.addEventListener("click", () => setTimeout(reveal, 0, graphRows[start]));
  });
  return panel("flow", "Control flow", "runs per invocation", element("div.scroll", {}, drawing));
}

/** @param {FunctionData} data @param {Picker} picker */
function stagePanels(data, picker) {
  const titles = { bytecode: "Bytecode", graph: "Graph", llvm: "LLVM IR", asm: "Assembly" };
  const stages = /** @type {Stage[]} */ (Object.keys(titles)).filter((stage) => data[stage]);
  /** @param {Stage} stage */
  const rowsOf = (stage) =>
    data[stage].map(([text, offset]) => picker.tie(element("div.row", {}, text), offset));
  const rows = Object.fromEntries(stages.map((stage) => [stage, rowsOf(stage)]));
  return {
    side: data.graph ? [inliningPanel(data, picker), flowPanel(data, rows.graph, picker)] : [],
    lower: stages.map((stage) => panel(stage, titles[stage], "", scroller(rows[stage]))),
  };
}

/** @param {number} number */
function showFunction(number) {
  const { name, file, line, invocations, heat } = index.functions[number];
  /** @type {FunctionData} */
  const data = load(`f${number}`);
  const rowAt = rowFinder(data.source);
  const notes = annotate(data, invocations, rowAt);
  const details = element("div.details", {});
  const picker = createPicker(rowAt, (row) =>
    details.replaceChildren(
      ...(notes[row]?.marks ?? []).map((mark) => element("div", {}, markElement(mark), ` ${mark.detail}`)),
    ),
  );
  const rows = sourceRows(data.source, notes).map((row, place) => picker.tie(row, data.source[place][0]));
  const { side, lower } = stagePanels(data, picker);
  const facts = [`${file}:${line}`];
  if (index.hasProfile)
    facts.push(`invoked ${exact(invocations)}×`, `${percent(heat / totalHeat)} of all operations`);
  if (data.refusal) facts.push(`stays in the interpreter because it ${data.refusal}`);
  const legend = "×n is runs per invocation; a : b is how often a branch went on, and jumped";
  main.replaceChildren(
    element("h1", {}, name, element("small", {}, facts.join(" · "))),
    element(
      "div.upper",
      {},
      panel("source", "Source", index.hasProfile && legend, scroller(rows), details),
      side,
    ),
    lower.length
      ? element("div.lower", {}, lower)
      : element(
          "p",
          {},
          "Only the hottest functions have their stages here. Ask for others with --function or --top.",
        ),
  );
  main.onclick = ({ target }) => {
    const clicked = /** @type {Tied | null} */ (/** @type {Element} */ (target).closest("[data-row]"));
    if (!clicked || !main.contains(clicked)) return;
    const row = Number(clicked.dataset.row);
    picker.pick(row, clicked);
    history.replaceState(null, "", `#${number}@${data.source[row][0]}`);
  };
  return { number, pick: (/** @type {number} */ offset) => picker.pick(rowAt(offset)) };
}

function navigate() {
  const [, number, offset] = /^#(\d+)(?:@(\d+))?$/.exec(location.hash) ?? [];
  if (!index.functions[+number]) {
    shown = null;
    showOverview();
  } else if (+number !== shown?.number) {
    shown = showFunction(+number);
  }
  if (offset) shown?.pick(+offset);
  listFunctions();
}

document.title = `${index.file} · Glowplug report`;
byId("home").textContent = index.file;
filter.addEventListener("input", listFunctions);
addEventListener("hashchange", navigate);
navigate();
