import { shape } from "./dom.js";

const PATHS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  map: "M3 6v14l6-2 6 2 6-2V4l-6 2-6-2zM9 4v14M15 6v14",
  stop: "M6 6l12 12M18 6 6 18",
  help: "M8.5 9a3.5 3.5 0 1 1 5.3 3c-1.2.7-1.8 1.3-1.8 2.5M12 19v.1",
  menu: "M5 7h14M5 12h14M5 17h14",
  previous: "m14 6-6 6 6 6",
  next: "m10 6 6 6-6 6",
  enter: "M20 6v5a3 3 0 0 1-3 3H5m4-4-4 4 4 4",
  backspace: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  tick: "m5 13 4.5 4.5L19 7",
  onward: "M5 12h14m-5-5 5 5-5 5",
  level: "M6 9h12M6 15h12",
  back: "M12 19V5m-5 5 5-5 5 5",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3v1a4 4 0 0 0 4 4M17 6h4v1a4 4 0 0 1-4 4M12 14v6M8 20h8",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return shape("svg", attributes, shape("path", { d: PATHS[name] }));
}
