/** Live play: joins the socket, the player and the scene, and sees the player to the door. */

import { find, hit } from "../dom.js";
import { Clock } from "./clock.js";
import { Interval } from "./input/interval.js";
import { Player } from "./input/player.js";
import { steadyButtons } from "./input/steady.js";
import { Scene } from "./scene.js";
import { valueFor } from "./shuffle.js";
import { TableSocket } from "./socket.js";

/** @import { Farewell, Message, View } from "./protocol.js" */

const stage = find(".stage");
const menu = /** @type {HTMLDialogElement} */ (find(".menu"));
const { socketPath = "", exitUrl = "", onwardUrl = "" } = stage.dataset;

const socket = new TableSocket(socketPath, { onMessage, onLost });
const clock = new Clock();
const player = new Player(new Scene(), clock, (request) => socket.send(request));
const interval = new Interval((request) => socket.send(request));
let valuedHand = 0;

/** @param {Message} message */
function onMessage(message) {
  if (message.type === "view") {
    setConnection("live");
    // Before the first deal, and after a void, there is no hand to draw.
    stage.classList.toggle("is-bare", !message.hand);
  }
  if (message.type === "view" && message.hand) onView(message);
  else if (message.type === "error") player.takeBack();
  else if (message.type === "goodbye") onGoodbye(message.reason);
}

/** @param {View} view */
function onView(view) {
  const { now, hand, you } = view;
  if (you?.value_wanted && valuedHand !== hand.id) {
    valuedHand = hand.id;
    socket.send({ type: "value", hand: hand.id, value: valueFor(hand) });
  }
  find(".leave-warning").hidden = !you || hand.result !== null;
  clock.set(now);
  interval.see(view);
  player.see(view);
}

function onLost() {
  valuedHand = 0;
  player.takeBack();
  interval.takeBack();
  setConnection("lost");
}

/** @param {Farewell} reason */
function onGoodbye(reason) {
  setConnection(reason);
  if (reason === "left") location.replace(exitUrl);
  else if (reason === "unseated" && interval.isReading) interval.unseat();
  else if (reason === "unseated") location.replace(onwardUrl);
}

/** @param {"connecting" | "live" | "lost" | Farewell} connection */
function setConnection(connection) {
  const usable = connection === "live" || connection === "unseated";
  stage.dataset.connection = connection;
  find(".play").inert = !usable;
  if (!usable) menu.close();
}

stage.addEventListener("click", (event) => {
  const command = hit(event, "[data-command]")?.dataset.command;
  if (command === "menu") menu.showModal();
  if (event.target === menu) menu.close();
  if (command === "reconnect") {
    setConnection("connecting");
    socket.connect();
  }
  if (command === "leave" && stage.dataset.connection === "live") {
    event.preventDefault();
    socket.send({ type: "leave" });
  }
});

// The Back button can bring back a frozen page, whose table may be long gone.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

steadyButtons();
socket.connect();
