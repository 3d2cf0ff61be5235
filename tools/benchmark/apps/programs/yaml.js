// Records' round trip through YAML.
import * as yaml from "js-yaml";

/** @param {string} json */
export default function roundTrip(json) {
  const text = yaml.dump(JSON.parse(json));
  return `${text}\n${JSON.stringify(yaml.load(text))}`;
}
