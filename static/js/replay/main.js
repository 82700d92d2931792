/** The replay page: joins its controls and its address to the projector. */

import "../copy.js";
import { find, hit, update } from "../dom.js";
import { watchSettings } from "../table/settings.js";
import { unlockOnTouch } from "../table/sound/speaker.js";
import { undoTextZoom } from "../table/zoom.js";
import { fill } from "../text.js";
import { angleIn, linkTo } from "./film.js";
import { Projector } from "./projector.js";

/** Safari throws if the address changes too often. */
const ADDRESS_MS = 350;

/** @type {import("./film.js").Film} */
const film = JSON.parse(find("#film").textContent ?? "");
const stage = find(".stage");
const menu = /** @type {HTMLDialogElement} */ (find(".menu"));
const slider = /** @type {HTMLInputElement} */ (find(".reel input"));
/** An uploaded record has none. */
const { address } = stage.dataset;
const projector = new Projector(film, angleIn(film, new URLSearchParams(location.search)), draw);
const step = (/** @type {number} */ moves) => projector.goTo(projector.angle.move + moves);
let addressComing = 0;

function draw() {
  const { angle, lastMove, isRunning, speed } = projector;
  const { caption } = film.frames[angle.move];
  slider.value = String(angle.move);
  slider.setAttribute("aria-valuetext", `${angle.move}: ${caption}`);
  slider.style.setProperty("--done", `${(100 * angle.move) / (lastMove || 1)}%`);
  update(find(".caption"), caption);
  update(find(".count"), `${angle.move}/${lastMove}`);
  button("speed").textContent = `${speed}×`;
  button("speed").ariaLabel = fill(gettext("Speed: %(speed)s×"), { speed });
  button("run").setAttribute("aria-pressed", String(isRunning));
  button("open").setAttribute("aria-pressed", String(angle.open));
  if (address) drawLinks(linkTo(address, angle));
}

/** @param {string} here */
function drawLinks(here) {
  /** @type {HTMLInputElement} */ (find(".here")).value = here;
  for (const link of stage.querySelectorAll("a.to-review")) {
    const url = new URL(/** @type {HTMLAnchorElement} */ (link).href);
    url.searchParams.set("seat", String(projector.angle.seat));
    link.setAttribute("href", url.href);
  }
  clearTimeout(addressComing);
  addressComing = setTimeout(() => history.replaceState(null, "", here), ADDRESS_MS);
}

/** @param {string} command */
function button(command) {
  return find(`[data-command=${command}]`);
}

/** @type {Record<string, () => void>} */
const COMMANDS = {
  back: () => step(-1),
  forward: () => step(1),
  run: () => projector.toggle(),
  speed: () => projector.changeSpeed(),
  seat: () => projector.cut({ seat: (projector.angle.seat + 1) % film.names.length }),
  open: () => projector.cut({ open: !projector.angle.open }),
  uncover() {
    projector.cover(false);
    button("back").focus();
  },
  menu() {
    if (projector.isRunning) projector.toggle();
    menu.showModal();
  },
};

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: COMMANDS.back,
  ArrowRight: COMMANDS.forward,
  Home: () => projector.goTo(0),
  End: () => projector.goTo(projector.lastMove),
  " ": COMMANDS.run,
};

addEventListener("click", (event) => {
  COMMANDS[hit(event, "[data-command]")?.dataset.command ?? ""]?.();
  const tile = hit(event, ".concealed button");
  if (tile)
    projector.select(tile.matches("[aria-pressed=true]") ? null : Number(tile.dataset.index));
  // Only its backdrop is the dialog itself.
  if (event.target === menu) menu.close();
});

addEventListener("keydown", (event) => {
  const isTaken = hit(event, event.key === " " ? "dialog, button, .sheet" : "dialog, .details");
  if (isTaken || event.altKey || event.ctrlKey || event.metaKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
});

slider.addEventListener("input", () => projector.goTo(slider.valueAsNumber));

if (stage.querySelector(".settings")) watchSettings(() => projector.cut());
undoTextZoom(stage);
unlockOnTouch();
projector.goTo(projector.angle.move);
