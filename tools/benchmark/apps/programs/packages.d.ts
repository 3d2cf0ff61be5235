// For the type checker. The benchmark installs these packages outside the repository, when it runs.
declare module "@noble/hashes/*";
declare module "acorn";
declare module "chess.js";
declare module "decimal.js";
declare module "diff";
declare module "fflate/browser";
declare module "js-yaml";
declare module "lodash";
declare module "marked";
declare module "papaparse";
declare module "terser";
declare module "typescript";

declare module "program" {
  export default function program(input: string): string;
}
