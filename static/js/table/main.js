/** Live play: joins the socket, the player and the scene, and sees the player to the door. */

import { find, hit } from "../dom.js";
import { Clock } from "./clock.js";
import { notify, pin } from "./draw/notices.js";
import { Hints } from "./hint.js";
import { Interval } from "./input/interval.js";
import { Player } from "./input/player.js";
import { steadyButtons } from "./input/steady.js";
import { Room } from "./room.js";
import { Scene } from "./scene.js";
import { seatAt } from "./seating.js";
import { watchSettings } from "./settings.js";
import { noteDeal, valueFor } from "./shuffle.js";
import { TableSocket } from "./socket.js";
import { unlockOnTouch } from "./sound/speaker.js";
import { Summons } from "./summons.js";
import { PlayerCard } from "./talk/card.js";
import { Chat } from "./talk/chat.js";
import { undoTextZoom } from "./zoom.js";

/** @import { BareView, Farewell, Message, Request, View } from "./protocol.js" */

const stage = find(".stage");
const menu = /** @type {HTMLDialogElement} */ (find(".menu"));
const { socketPath = "", exitUrl = "", onwardUrl = "", playUrl = "" } = stage.dataset;

const onDoubt = () => stage.dataset.connection === "live" && setConnection("doubted");
const onLost = () => suspend("lost");
const socket = new TableSocket(socketPath, { onMessage, onDoubt, onLost });
const send = (/** @type {Request} */ request) => socket.send(request);
const clock = new Clock();
const player = new Player(new Scene(), clock, send);
const interval = new Interval(send);
const hints = new Hints();
const room = new Room();
const summons = new Summons();
const chat = new Chat(send);
const card = new PlayerCard();
/** @type {View | null} */
let shown = null;
let valuedHand = 0;

/** @param {Message} message */
function onMessage(message) {
  if (stage.dataset.connection === "doubted") setConnection("live");
  if (message.type === "view") onView(message);
  else if (message.type === "error") onError(message);
  else if (message.type === "paused") suspend("paused");
  else if (message.type === "chat") chat.hear(message);
  else if (message.type === "nudge") summons.nudge();
  else if (message.type === "notice") pin(message.text);
  else if (message.type === "goodbye") onGoodbye(message.reason);
}

/** @param {View | BareView} view */
function onView(view) {
  setConnection("live");
  clock.set(view.now);
  stage.classList.toggle("is-bare", !view.hand);
  if (view.hand && view.you?.value_wanted && valuedHand !== view.hand.id) {
    valuedHand = view.hand.id;
    send({ type: "value", hand: view.hand.id, value: valueFor(view.hand) });
  }
  if (view.hand) show(view);
  room.see(view);
  chat.see(view);
  summons.see(view);
}

/** @param {View} view */
function show(view) {
  shown = view;
  noteDeal(view);
  interval.see(view);
  player.see(view);
  hints.see(view);
}

/** @param {{code: string, detail: string}} error */
function onError({ code, detail }) {
  if (code === "muted") chat.refused(detail);
  else if (code === "too_fast") chat.refused(gettext("Wait a moment before saying more."));
  else if (code === "paused") suspend("paused");
  else player.takeBack();
}

/**
 * Until the next view, nothing counts that was on its way.
 * @param {"lost" | "paused"} connection
 */
function suspend(connection) {
  valuedHand = 0;
  player.takeBack();
  interval.takeBack();
  setConnection(connection);
}

/** @param {Farewell} reason */
function onGoodbye(reason) {
  setConnection(reason);
  if (reason === "left") location.replace(exitUrl);
  else if (reason === "shut_out") location.replace(playUrl);
  else if (reason === "unseated" && interval.outlastsSeat) interval.unseat();
  else if (reason === "unseated") location.replace(onwardUrl);
}

/** @param {"connecting" | "live" | "doubted" | "lost" | "paused" | Farewell} connection */
function setConnection(connection) {
  const isOpen = connection === "live" || connection === "doubted";
  stage.dataset.connection = connection;
  find(".play").inert = !isOpen && connection !== "unseated";
  if (isOpen) return;
  clock.stop();
  room.forget();
  summons.dismiss();
  if (connection === "unseated") return;
  for (const dialog of stage.querySelectorAll("dialog")) dialog.close();
}

/** @type {Record<string, (event: Event, button: DOMStringMap) => void>} */
const COMMANDS = {
  menu: () => menu.showModal(),
  hint: () => hints.toggle(),
  talk: () => chat.open(),
  person: (_, { seat }) => shown && card.open(seatAt(shown, Number(seat))),
  nudge() {
    send({ type: "nudge" });
    notify(gettext("You sent a nudge."));
  },
  reconnect() {
    setConnection("connecting");
    socket.connect();
  },
  leave(event) {
    if (stage.dataset.connection !== "live") return;
    event.preventDefault();
    send({ type: "leave" });
  },
};

stage.addEventListener("click", (event) => {
  const button = hit(event, "[data-command]")?.dataset ?? {};
  COMMANDS[button.command ?? ""]?.(event, button);
  // Only its backdrop is the dialog itself.
  if (event.target instanceof HTMLDialogElement) event.target.close();
});

// What a room's command leads to is shown on the table.
menu.addEventListener("submit", () => menu.close());

// The Back button can bring back a frozen page, whose table may be long gone.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

watchSettings(() => shown && show({ ...shown, events: [] }));
undoTextZoom(stage);
unlockOnTouch();
steadyButtons();
socket.connect();
