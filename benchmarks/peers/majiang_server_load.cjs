#!/usr/bin/env node
// Bounded loopback load test of the installed @kobalab/majiang-server (Linux). Prints JSON.
//
//   npm i @kobalab/majiang-server@1.4.3 socket.io-client@4.8.4      (in DIR)
//   node majiang_server_load.cjs --modules DIR --tables 250 --seconds 30
//
//   --modules DIR  folder holding node_modules (default: current folder)
//   --tables N     tables of four websocket players (default 50, at most 1000)
//   --seconds S    measured time (default 30, at most 300), after --warmup S (default 15)
//   --pacing on    stock server: it holds each draw and each discard for >= 400 ms. The
//                  discarder thinks 450-650 ms so that hold has passed and latency excludes it.
//   --pacing off   game speed forced to 0 and no thinking: closed loop, flat out.
//
// The server has no bind-address option and would listen on every interface, so this file
// also serves as its --require preload and pins listen() to 127.0.0.1.
"use strict";

const { spawn, execFileSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const net = require("node:net");
const os = require("node:os");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { parseArgs } = require("node:util");

const HOST = "127.0.0.1";
const PACKAGE = "@kobalab/majiang-server";

function preload() {
  const listen = net.Server.prototype.listen;
  net.Server.prototype.listen = function (port, callback) {
    return listen.call(this, port, HOST, callback);
  };
  if (process.env.PEER_PACING === "off") {
    const { Game } = createRequire(process.argv[1])("@kobalab/majiang-core");
    const speed = Object.getOwnPropertyDescriptor(Game.prototype, "speed");
    Object.defineProperty(Game.prototype, "speed", {
      ...speed,
      set() {
        speed.set.call(this, 0);
      },
    });
  }
}

const round = (x, digits = 1) => Number(x.toFixed(digits));
const quantile = (sorted, q) => sorted[Math.min(sorted.length - 1, Math.floor(q * sorted.length))];

function cpuTicks(pid) {
  const fields = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").pop().split(" ");
  return { user: Number(fields[11]), system: Number(fields[12]) };
}

function rssKiB(pid) {
  return Number(/VmRSS:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
}

async function freePort() {
  const probe = net.createServer().listen(0, HOST);
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

async function main() {
  const text = (value) => ({ type: "string", default: value });
  const { values: args } = parseArgs({
    options: {
      modules: text("."),
      tables: text("50"),
      seconds: text("30"),
      warmup: text("15"),
      pacing: text("on"),
    },
  });
  const [tables, seconds, warmup] = [args.tables, args.seconds, args.warmup].map(Number);
  if (
    !(
      tables >= 1 &&
      tables <= 1000 &&
      seconds > 0 &&
      seconds <= 300 &&
      warmup >= 0 &&
      warmup <= 300 &&
      ["on", "off"].includes(args.pacing)
    )
  )
    throw new Error("bad option: see the top of this file");
  const paced = args.pacing === "on";
  const load = createRequire(path.resolve(args.modules, "index.js"));
  const { io } = load("socket.io-client");
  const rule = load("@kobalab/majiang-core").rule();
  const ticksPerSecond = Number(execFileSync("getconf", ["CLK_TCK"]));
  const port = await freePort();
  const origin = `http://${HOST}:${port}`;

  let server;
  process.on("exit", () => {
    server?.kill("SIGKILL");
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  setTimeout(
    () => {
      console.error("timed out");
      process.exit(1);
    },
    (warmup + seconds + 120) * 1000,
  );

  let count = { discards: 0, messages: 0, games: 0, latency: [] };
  const problems = { errors: 0, disconnects: 0 };

  async function startServer() {
    server = spawn(
      process.execPath,
      ["--require", __filename, load.resolve(`${PACKAGE}/bin/server.js`), "--port", String(port)],
      { env: { ...process.env, PEER_PACING: args.pacing }, stdio: ["ignore", "pipe", "inherit"] },
    );
    const [banner] = await once(server.stdout, "data");
    if (!String(banner).includes("Server start")) throw new Error(`server said: ${banner}`);
    server.stdout.resume();
  }

  async function login(name) {
    const response = await fetch(`${origin}/server/auth/`, {
      method: "POST",
      redirect: "manual",
      body: new URLSearchParams({ name, passwd: "*" }),
    });
    await response.arrayBuffer();
    return response.headers.get("set-cookie").split(";")[0];
  }

  const connect = (cookie) =>
    io(origin, {
      path: "/server/socket.io/",
      transports: ["websocket"],
      forceNew: true,
      reconnection: false,
      extraHeaders: { Cookie: cookie },
    });

  // Seats four players who discard what they draw and pass on everything else.
  async function seatTable(number) {
    const table = { sockets: [], sentAt: 0, seen: 0, ended: 0 };
    for (let i = 0; i < 4; i++) {
      const cookie = await login(`t${number}p${i}`);
      const socket = connect(cookie);
      await new Promise((resolve, reject) =>
        socket.once("HELLO", resolve).once("connect_error", reject),
      );
      table.sockets.push(socket);
    }
    const [host, ...guests] = table.sockets;
    table.begin = () => host.emit("ROOM");
    host.on("ROOM", (room) => {
      if (room.user.length === 1) for (const guest of guests) guest.emit("ROOM", room.room_no);
      if (room.user.length === 4) host.emit("START", room.room_no, rule);
    });
    for (const socket of table.sockets) {
      socket.on("ERROR", () => problems.errors++);
      socket.on("disconnect", () => problems.disconnects++);
      socket.on("END", () => {
        if (++table.ended % 4 === 0) {
          count.games++;
          table.begin();
        }
      });
      socket.on("GAME", (message) => {
        count.messages++;
        if (!message.seq) return;
        if (message.dapai && ++table.seen % 4 === 0) {
          // the last of the four has it
          count.discards++;
          count.latency.push(performance.now() - table.sentAt);
        }
        if (!message.zimo?.p) return void socket.emit("GAME", { seq: message.seq });
        const discard = () => {
          table.sentAt = performance.now();
          socket.emit("GAME", { seq: message.seq, dapai: `${message.zimo.p}_` });
        };
        if (paced) setTimeout(discard, 450 + Math.random() * 200);
        else discard();
      });
    }
    return table;
  }

  await startServer();
  await sleep(500);
  const idleRss = rssKiB(server.pid);
  const seated = [];
  for (let number = 0; number < tables; number++) seated.push(await seatTable(number));
  for (const [i, table] of seated.entries()) setTimeout(table.begin, (1000 * i) / tables);
  await sleep(1000 + warmup * 1000);

  count = { discards: 0, messages: 0, games: 0, latency: [] };
  const before = cpuTicks(server.pid),
    clientBefore = process.cpuUsage(),
    began = performance.now();
  await sleep(seconds * 1000);
  const after = cpuTicks(server.pid),
    client = process.cpuUsage(clientBefore);
  const wall = (performance.now() - began) / 1000,
    rss = rssKiB(server.pid);
  const system = (after.system - before.system) / ticksPerSecond;
  const cpu = (after.user - before.user) / ticksPerSecond + system;
  if (!count.discards) throw new Error("no discard was made");
  const latency = count.latency.sort((a, b) => a - b);
  const result = {
    peer: PACKAGE,
    version: load(`${PACKAGE}/package.json`).version,
    node: process.version,
    tables,
    pacing: args.pacing,
    seconds: round(wall),
    discards: count.discards,
    discards_per_second: round(count.discards / wall),
    games_finished: count.games,
    messages_out_per_discard: round(count.messages / count.discards, 2),
    server_cpu_us_per_discard: round((1e6 * cpu) / count.discards),
    discards_per_cpu_second: Math.round(count.discards / cpu),
    server_cpu_share: round(cpu / wall, 3),
    server_kernel_fraction: round(system / cpu, 2),
    client_cpu_share: round((client.user + client.system) / 1e6 / wall, 3),
    idle_rss_mib: round(idleRss / 1024),
    rss_mib: round(rss / 1024),
    rss_kib_per_table: Math.round((rss - idleRss) / tables),
    discard_to_all_four_ms: {
      p50: round(quantile(latency, 0.5), 2),
      p99: round(quantile(latency, 0.99), 2),
    },
    load_average: round(os.loadavg()[0], 2),
    ...problems,
  };

  console.log(JSON.stringify(result));
}

if (require.main === module) {
  main().then(
    () => process.exit(0),
    (error) => {
      console.error(error);
      process.exit(1);
    },
  );
} else if (process.env.PEER_PACING) {
  preload();
}
