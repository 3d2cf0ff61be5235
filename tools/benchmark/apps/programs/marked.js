// HTML from Markdown.
export { parse as default } from "marked";
