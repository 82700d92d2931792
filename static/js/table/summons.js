/** Calls the player to a decision: by chime, buzz, screen reader and a hidden tab's title. */

import { fill } from "../text.js";
import { announce, notify } from "./draw/notices.js";
import { offersTo } from "./offers.js";
import { play, vibrate } from "./sound/speaker.js";
import { VERBS } from "./words.js";

/** @import { BareView, View } from "./protocol.js" */

const WARNINGS_MS = [3000, 2000, 1000];

export class Summons {
  #title = document.title;
  /** Names the open decision, if there is one. */
  #moment = "";
  /** @type {number[]} */
  #warnings = [];

  constructor() {
    document.addEventListener("visibilitychange", () => this.#drawTitle());
  }

  /** @param {View | BareView} view */
  see(view) {
    const decision = !view.you?.auto && view.you?.decision;
    const moment = decision ? `${view.hand?.id} ${decision.number}` : "";
    if (moment === this.#moment) return;
    this.dismiss();
    if (!decision || !view.hand) return;
    this.#moment = moment;
    this.#drawTitle();
    announce(invitation(view));
    play("chime");
    vibrate(40);
    const left = (decision.deadline ?? 0) - view.now;
    this.#warnings = WARNINGS_MS.filter((notice) => notice < left).map((notice) =>
      setTimeout(warn, left - notice),
    );
  }

  dismiss() {
    for (const warning of this.#warnings) clearTimeout(warning);
    this.#moment = "";
    this.#drawTitle();
  }

  nudge() {
    notify(gettext("Somebody nudges you: the table is waiting!"));
    play("chime");
    vibrate(120, 80, 120);
  }

  #drawTitle() {
    const isMissed = this.#moment && document.hidden;
    document.title = isMissed ? `${gettext("Your turn!")} ${this.#title}` : this.#title;
  }
}

function warn() {
  play("warning");
  vibrate(80);
}

/** @param {View} view */
function invitation(view) {
  if (view.hand.stage === "opening") return gettext("Pick your piao.");
  const verbs = Object.entries(VERBS).filter(([verb]) => offersTo(view, verb).length);
  const choices = verbs.map(([, word]) => word).join(", ");
  const sentences = [
    view.hand.stage === "turn" && gettext("Your turn!"),
    choices && fill(gettext("You may: %(choices)s"), { choices }),
  ];
  return sentences.filter(Boolean).join(" ");
}
