// The patch from one text to another.
import { createTwoFilesPatch } from "diff";

/** @param {string} json */
export default (json) => createTwoFilesPatch("old", "new", ...JSON.parse(json));
