// A definition's `protocol` may use Node's Buffer, which the page's bundle takes from here.
export { Buffer } from "buffer/index.js";
