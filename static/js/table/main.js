/** Live play: joins the socket, the player and the scene, and sees the player to the door. */

import { find, hit } from "../dom.js";
import { Clock } from "./clock.js";
import { notify } from "./draw/notices.js";
import { Interval } from "./input/interval.js";
import { Player } from "./input/player.js";
import { steadyButtons } from "./input/steady.js";
import { Room } from "./room.js";
import { Scene } from "./scene.js";
import { watchSettings } from "./settings.js";
import { valueFor } from "./shuffle.js";
import { TableSocket } from "./socket.js";
import { play, unlockOnTouch, vibrate } from "./sound/speaker.js";

/** @import { BareView, Farewell, Message, View } from "./protocol.js" */

const stage = find(".stage");
const menu = /** @type {HTMLDialogElement} */ (find(".menu"));
const { socketPath = "", exitUrl = "", onwardUrl = "", playUrl = "" } = stage.dataset;

const socket = new TableSocket(socketPath, { onMessage, onLost });
const clock = new Clock();
const player = new Player(new Scene(), clock, (request) => socket.send(request));
const interval = new Interval((request) => socket.send(request));
const room = new Room();
let valuedHand = 0;

/** @param {Message} message */
function onMessage(message) {
  if (message.type === "view") onView(message);
  else if (message.type === "error") player.takeBack();
  else if (message.type === "nudge") onNudge();
  else if (message.type === "goodbye") onGoodbye(message.reason);
}

/** @param {View | BareView} view */
function onView(view) {
  setConnection("live");
  clock.set(view.now);
  room.see(view);
  stage.classList.toggle("is-bare", !view.hand);
  if (!view.hand) return;
  const { hand, you } = view;
  if (you?.value_wanted && valuedHand !== hand.id) {
    valuedHand = hand.id;
    socket.send({ type: "value", hand: hand.id, value: valueFor(hand) });
  }
  interval.see(view);
  player.see(view);
}

function onNudge() {
  notify(gettext("Everybody is waiting for you!"));
  play("chime");
  vibrate(120, 80, 120);
}

function onLost() {
  valuedHand = 0;
  room.forget();
  player.takeBack();
  interval.takeBack();
  setConnection("lost");
}

/** @param {Farewell} reason */
function onGoodbye(reason) {
  setConnection(reason);
  room.forget();
  if (reason === "left") location.replace(exitUrl);
  else if (reason === "shut_out") location.replace(playUrl);
  else if (reason === "unseated" && interval.outlastsSeat) interval.unseat();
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
  if (command === "nudge") {
    socket.send({ type: "nudge" });
    notify(gettext("You sent a nudge."));
  }
  if (command === "reconnect") {
    setConnection("connecting");
    socket.connect();
  }
  if (command === "leave" && stage.dataset.connection === "live") {
    event.preventDefault();
    socket.send({ type: "leave" });
  }
});

// What a room's command leads to is shown on the table.
menu.addEventListener("submit", () => menu.close());

// The Back button can bring back a frozen page, whose table may be long gone.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

watchSettings();
unlockOnTouch();
steadyButtons();
socket.connect();
