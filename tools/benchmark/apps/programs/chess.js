// How many games of a given length follow from each position.
import { Chess } from "chess.js";

export default (json) =>
  JSON.parse(json)
    .map(({ position, moves }) => new Chess(position).perft(moves))
    .join(" ");
