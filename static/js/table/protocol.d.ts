/** The messages of docs/protocol.md. */

export type Tile = string;
export type MeldKind = "chow" | "pung" | "fed_kong" | "added_kong" | "concealed_kong";
export type Objection = "passed_win" | "small_hand" | "all_258";
export type Limit = "per_opponent" | "gain" | "daily_gain" | "loss" | "daily_loss";
export type Part = "kong" | "base" | "value" | "pot" | "birds" | "kongs" | "cap" | "piao";
export type Farewell = "replaced" | "left" | "unseated" | "shut_out";
type Window = "discard" | "robbed_kong" | "kong_blast" | "last_tile_blast";
export type Way = "self_draw" | "kong_flower" | "last_tile" | Window;
export type Stage = "opening" | "turn" | "last_tile" | "over" | Window;

export type Request =
  | { type: "value"; hand: number; value: string }
  | { type: "act"; hand: number; decision: number; action: string }
  | { type: "auto"; on: boolean }
  | { type: "say"; phrase?: string; text?: string }
  | { type: "ready" | "leave" | "nudge" | "ping" };

export type Message =
  | View
  | BareView
  | Line
  | { type: "notice"; text: string }
  | { type: "error"; code: string; detail: string }
  | { type: "goodbye"; reason: Farewell }
  | { type: "pong" | "nudge" | "paused" };

/** Before the first deal, and after a void. */
export type BareView = Omit<View, "hand"> & { hand: null };

export interface Line {
  type: "chat";
  seat: number;
  phrase: string | null;
  text: string | null;
}

export interface Host {
  kind: "gold" | "friends" | "replay";
  floating?: boolean;
  deadline?: number | null;
  titles?: (Record<string, string> | null)[];
  number?: number;
  hands?: number | null;
  scores?: number[];
  version?: number;
}

export interface View {
  type: "view";
  now: number;
  table: {
    id: number;
    host: Host;
    seats: ({ name: string | null; bot: string | null; present: boolean; ready: boolean } | null)[];
  };
  hand: Hand;
  /** An onlooker has none. */
  you: You | null;
  events: TableEvent[];
}

export interface Timer {
  deadline: number | null;
  seconds: number | null;
}

export interface Hand extends Timer {
  id: number;
  variant: "zhuanzhuan" | "hunan" | "xiangyin";
  options: Options;
  dealer: number;
  multiplier: number | null;
  fee: number;
  commitment: string;
  stage: Stage;
  active: number;
  roll: number[] | null;
  kong_roll: number[] | null;
  wall: number;
  exposed: Tile[];
  players: Player[];
  result: Result | null;
}

export interface Options {
  birds: number;
  piao: boolean;
  seven_pairs?: boolean;
  birds_from?: "winner" | "dealer";
  chow?: "pure_suit" | "any" | "none";
  all_258_self_draw_only?: boolean;
  cap?: number;
}

export interface Player {
  name: string | null;
  avatar: string | null;
  bot: string | null;
  piao: number | null;
  concealed: number;
  /** The concealed tiles themselves, which only a replay has. */
  shown?: Tile[];
  melds: Meld[];
  river: Tile[];
  locked: boolean;
  points: number;
  stake: number | null;
  gain: number | null;
}

export interface Meld {
  kind: MeldKind;
  tiles: Tile[];
}

export interface You {
  seat: number;
  tiles: Tile[];
  drawn: Tile | null;
  value_wanted: boolean;
  decision: Decision | null;
  auto: boolean;
  waits: Wait[];
  waits_after: Record<Tile, Wait[]>;
  chow_binds: boolean;
}

export interface Decision extends Timer {
  number: number;
  offers: string[];
}

export interface Wait {
  tile: Tile;
  unseen: number;
  value: number | null;
}

export interface TableEvent {
  kind:
    | "draw"
    | "replacement"
    | "discard"
    | "declare_kong"
    | "turn_up"
    | "take"
    | "denied"
    | MeldKind;
  seat: number;
  tiles: Tile[];
  roll?: number[];
  objection?: Objection;
}

export interface Result {
  way: Way | null;
  payer: number | null;
  winners: { seat: number; tiles: Tile[] }[];
  hands: Tile[][];
  birds: { tile: Tile; hits: number[] }[];
  worths: Worth[];
  shares: Payment[];
  payouts: { kong: Meld | null; payments: Payment[] }[];
  next_dealer: number;
}

export interface Worth {
  seat: number;
  tile: Tile;
  patterns: string[];
  value: number;
}

export interface Payment {
  payer: number;
  receiver: number;
  points: number;
  parts: Partial<Record<Part, number>>;
  gold?: number | null;
  cuts?: Partial<Record<Limit, number>>;
}
