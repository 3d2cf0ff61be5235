// What only these files can require, for the type checker.
declare module "binding:*";
declare module "internal/*";
