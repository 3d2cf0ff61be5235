// The patch from one text to another.
import { createTwoFilesPatch } from "diff";

export default (json) => createTwoFilesPatch("old", "new", ...JSON.parse(json));
