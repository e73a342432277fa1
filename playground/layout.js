// Draws a buffer's bytes, sixteen to a row.
import { element } from "./element.js";

/** @import { Type } from "../js/index.js" */
/** @typedef {{ name: string, type: string, offset: number, size: number }} Field */

const ROW = 16;
const MOST_ELEMENTS = 4;
const MOST_FIELDS = 200;

/** Its vectors and scalars, in order. A long array ends in one field for the rest.
 * @param {Type[]} types @param {number} index @param {string} name @param {number} offset
 * @returns {Generator<Field>} */
function* fieldsOf(types, index, name, offset) {
  const { kind, members, element: part = 0, count = 0, stride = 0, size } = types[index];
  if (members) {
    for (const member of members) {
      const path = name ? `${name}.${member.name}` : member.name;
      yield* fieldsOf(types, member.type, path, offset + member.offset);
    }
  } else if (kind === "array" || kind === "matrix") {
    const shown = count > MOST_ELEMENTS || !count ? 1 : count;
    for (let at = 0; at < shown; at++)
      yield* fieldsOf(types, part, `${name}[${at || count ? at : "i"}]`, offset + at * stride);
    const rest = { type: types[part].name, offset: offset + stride, size: size - stride };
    if (count > shown) yield { name: `${name}[1…${count - 1}]`, ...rest };
  } else {
    yield { name, type: types[index].name, offset, size };
  }
}

/** The cells for a run of bytes. Whole rows in the middle of it are drawn as one.
 * @param {number} start @param {number} end @param {() => HTMLElement} makeCell */
function* cellsFor(start, end, makeCell) {
  for (let at = start; at < end; ) {
    if (at % ROW === 0) yield element("span", [String(at)], { className: "offset" });
    const width = Math.min(ROW - (at % ROW), end - at);
    const cell = makeCell();
    cell.style.gridColumn = `span ${width}`;
    yield cell;
    at = width === ROW ? end - (end % ROW) : at + width;
  }
}

/** @param {Field} field @param {number} hue */
function fieldCell({ name, type, offset, size }, hue) {
  const title = `${name || "value"}: ${type}, ${size} bytes at ${offset}`;
  // A narrow cell has room only for the end of a path.
  const label = size < ROW / 2 ? name.slice(Math.max(name.lastIndexOf("."), 0)) : name;
  const cell = element("span", [label || type], { className: "field", title });
  cell.style.setProperty("--hue", String(hue));
  return cell;
}

/** @param {Type[]} types @param {number} index */
export function drawLayout(types, index) {
  const padding = () => element("span", [], { className: "padding", title: "padding" });
  const grid = element("div", [], { className: "layout" });
  let end = 0;
  let count = 0;
  for (const field of fieldsOf(types, index, "", 0)) {
    if (++count > MOST_FIELDS) return element("div", [grid, "and more"]);
    grid.append(...cellsFor(end, field.offset, padding));
    end = field.offset + field.size;
    grid.append(...cellsFor(field.offset, end, () => fieldCell(field, count * 67)));
  }
  grid.append(...cellsFor(end, types[index].size, padding));
  return grid;
}
