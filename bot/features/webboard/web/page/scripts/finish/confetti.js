import { element } from "../dom.js";

const PIECES = 26;
const FLIGHT_TIME = 1500;

/** Throws small tiles out from the verdict. With reduced motion, the style sheet hides them. */
export function confetti() {
  const pieces = Array.from({ length: PIECES }, (_, number) => {
    const angle = (2 * Math.PI * number) / PIECES;
    const reach = 90 + 110 * Math.random();
    const piece = element("i");
    piece.style.setProperty("--x", `${Math.cos(angle) * reach}px`);
    piece.style.setProperty("--y", `${Math.sin(angle) * reach * 0.6}px`);
    piece.style.setProperty("--turn", `${(Math.random() - 0.5) * 720}deg`);
    return piece;
  });
  const burst = element("div", { class: "confetti" }, ...pieces);
  setTimeout(() => burst.remove(), FLIGHT_TIME);
  return burst;
}
