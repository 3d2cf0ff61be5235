// The event loop's tasks, in Node's order of phases: timers, input and signals, and then immediates.
// The host takes one task at a time, and runs the ticks and jobs after each.
"use strict";

const { wait, takeSignal, now } = require("binding:loop");

/** @typedef {() => void} Task */
/** @typedef {{due: number, order: number, place: number, run: Task}} Timer */

/** @type {Timer[]} */
const timers = []; // A binary heap.
const readers = new Map(); // From a descriptor to what reads it.
/** @type {Task[]} */
let immediates = [];
/** @type {Task[]} */
let completions = [];
let sequence = 0;

const loop = {
  holds: 0, // The timers and immediates that keep the program alive.
  /** @type {((signal: number) => void) | undefined} */
  onSignal: undefined,
  readers,
  next: () => {
    const { value, done } = tasks.next();
    if (done) tasks = run();
    return value;
  },
  /** @param {Timer} timer @param {number} delay */
  schedule(timer, delay) {
    loop.unschedule(timer);
    timer.due = now() + delay;
    timer.order = sequence++;
    sift(timer, timers.length);
  },
  /** @param {Timer} timer */
  unschedule(timer) {
    if (timer.place < 0) return;
    const last = /** @type {Timer} */ (timers.pop());
    if (last !== timer) sift(last, timer.place);
    timer.place = -1;
  },
  /** @param {Task} task */
  addImmediate: (task) => immediates.push(task),
  /**
   * For work that is already done, but that Node would do in the background.
   * @param {Task} task
   */
  complete: (task) => completions.push(task),
};

/** @type {(first: Timer, second: Timer) => boolean} */
const precedes = (first, second) => (first.due - second.due || first.order - second.order) < 0;

/** @type {(timer: Timer, place: number) => void} */
function sift(timer, place) {
  for (;;) {
    let other = (place - 1) >> 1;
    if (place === 0 || !precedes(timer, timers[other])) {
      other = 2 * place + 1;
      if (other + 1 < timers.length && precedes(timers[other + 1], timers[other])) other++;
      if (other >= timers.length || !precedes(timers[other], timer)) break;
    }
    (timers[place] = timers[other]).place = place;
    place = other;
  }
  (timers[place] = timer).place = place;
}

const untilFirstTimer = () => (timers.length ? timers[0].due - now() : Infinity);

/** @type {() => Generator<Task, undefined>} */
function* run() {
  // Node takes longer than the shortest timer to get here, and programs count on that order.
  if (loop.holds && untilFirstTimer() <= 1) wait([], untilFirstTimer());
  // A completion comes a whole turn after its request, as it would from another thread.
  /** @type {Task[]} */
  let completed = [];
  for (let isAlive = true; isAlive;) {
    const isBusy = () => completed.length || completions.length || loop.holds || readers.size;
    for (const time = now(); isBusy() && timers.length && timers[0].due <= time;) {
      const timer = timers[0];
      loop.unschedule(timer);
      yield timer.run;
    }
    const sleeps = isBusy() && !(completed.length || completions.length || immediates.length);
    if (sleeps || readers.size)
      for (const descriptor of wait([...readers.keys()], sleeps ? untilFirstTimer() : 0))
        if (readers.has(descriptor)) yield readers.get(descriptor);
    yield* completed;
    completed = completions;
    completions = [];
    for (let /** @type {number} */ signal; (signal = takeSignal());) yield () => loop.onSignal?.(signal);
    const batch = isBusy() ? immediates : [];
    immediates = [];
    yield* batch;
    isAlive = Boolean(isBusy());
  }
}

let tasks = run();

module.exports = loop;
