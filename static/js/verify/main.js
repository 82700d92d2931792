/** The page that checks a deal against what this browser noted before it. */

import { el, find, update } from "../dom.js";
import { sharesOf } from "../shares.js";
import { tileName } from "../table/words.js";
import { fill } from "../text.js";
import { checks } from "./checks.js";
import { dealFrom } from "./deal.js";
import { sha256Hex } from "./sha256.js";

/** @import { Check, Claims } from "./checks.js" */

const MOST_BYTES = 256 * 1024;
const SPRITE = find("[data-sprite]").dataset.sprite;
const VERDICTS = {
  passed: [
    gettext("This deal checks out"),
    gettext("The wall was not prepared beforehand, and no tile or die was changed."),
  ],
  failed: [
    gettext("This deal does not check out"),
    gettext("A check has failed. The reason is below."),
  ],
  unknown: [
    gettext("The record agrees with its seed"),
    gettext("Only a browser that played this hand, among its last 200, can check the rest."),
  ],
};
const STATES = {
  passed: gettext("Passed"),
  failed: gettext("Failed"),
  unknown: gettext("Not checked"),
};

/** @type {Claims} */
const claims = JSON.parse(find("#claims").textContent ?? "");
const shares = sharesOf(claims.hand);
const picker = /** @type {HTMLInputElement} */ (find("[type=file]"));

/**
 * @param {Check[]} found
 * @param {string} [file] The name of the file that was checked.
 */
function drawVerdict(found, file) {
  const has = (/** @type {string} */ state) => found.some((check) => check.state === state);
  const state = has("failed") ? "failed" : has("unknown") ? "unknown" : "passed";
  const [headline, meaning] = VERDICTS[state];
  const source = file && el("p", {}, fill(gettext("Checked: %(file)s"), { file }));
  find(".verdict").dataset.state = state;
  update(find(".verdict"), el("h2", {}, headline), el("p", {}, meaning), source);
  update(
    find(".checks"),
    found.map(({ state, text }) =>
      el(
        "li",
        { "data-state": state },
        el("i", { role: "img", "aria-label": STATES[state] }),
        text,
      ),
    ),
  );
}

function drawDeal() {
  const { seed, values, dealer } = claims.record;
  const { hands, wall } = dealFrom(seed, values, dealer);
  const rows = claims.players.map(({ name }, seat) =>
    el("div", { class: seat === claims.own && "is-own" }, el("b", {}, name), row(hands[seat])),
  );
  const rest = el("details", {}, el("summary", {}, gettext("The wall, front first")), row(wall));
  update(find(".derived"), rows, rest);
}

/** @param {string[]} tiles */
function row(tiles) {
  const faces = tiles.map((tile) =>
    el(
      "svg.tile",
      { role: "img", "aria-label": tileName(tile) },
      el("use", { href: `${SPRITE}#${tile}` }),
    ),
  );
  return el("span.meld", {}, faces);
}

function drawEvidence() {
  const { hand, record, players, own } = claims;
  const [share] = shares;
  const facts = [
    [gettext("Seed"), record.seed],
    [gettext("Its fingerprint (SHA-256)"), sha256Hex(record.seed)],
    [gettext("The fingerprint that this browser saw"), share?.commitment],
    [gettext("The number that this browser sent"), share?.value],
    ...players.map(({ name, bot }, seat) => [
      fill(gettext("The number used for %(name)s"), { name }),
      record.values[seat] || (bot ? gettext("none: a bot") : gettext("none came in time")),
    ]),
  ];
  update(
    find(".evidence"),
    facts.flatMap(([term, value]) => (value ? [el("dt", {}, term), el("dd", {}, value)] : [])),
  );
  const seat = own ?? record.values.indexOf(share?.value);
  const noted = share && seat >= 0 ? [seat, share.value] : [];
  const words = [`hand-${hand}.json`, share?.commitment ?? claims.commitment, ...noted];
  update(find(".command"), `python verify_deal.py ${words.join(" ")}`);
}

/**
 * @param {File} file
 * @returns {Promise<Check[]>}
 */
async function checkFile(file) {
  try {
    const record = JSON.parse(await file.slice(0, MOST_BYTES).text());
    return checks({ ...claims, record }, shares);
  } catch {
    return [{ state: "failed", text: gettext("This file is not a record with a seed in it.") }];
  }
}

picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  drawVerdict(file ? await checkFile(file) : checks(claims, shares), file?.name);
  find(".verdict").scrollIntoView({ block: "center" });
});

drawVerdict(checks(claims, shares));
drawDeal();
drawEvidence();
