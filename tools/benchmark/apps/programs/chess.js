// How many games of a given length follow from each position.
import { Chess } from "chess.js";

/** @param {string} json */
export default (json) =>
  JSON.parse(json)
    .map((/** @type {{position: string, moves: number}} */ { position, moves }) =>
      new Chess(position).perft(moves),
    )
    .join(" ");
