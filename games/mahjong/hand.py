"""One hand of any of the games, as a deterministic state machine.

>>> from games.mahjong.actions import parse_action
>>> from games.mahjong.tiles import parse_tiles
>>> from games.mahjong.variants import rules_for
>>> hands = "2679m34678s12489p 123m456s1155789p 145679m235s4589p 234567m1279s125p"
>>> deal = Deal(0, [parse_tiles(tiles) for tiles in hands.split()], wall=parse_tiles("23s"))
>>> hand = Hand(rules_for("zhuanzhuan", {}), deal)
>>> hand.act(0, parse_action("discard 1p"))
>>> [str(action) for action in hand.offers[1]]
['win', 'pung 1p', 'pass']
>>> hand.act(1, parse_action("win"))
>>> hand.points
[-2, 2, 0, 0]
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, TypeAlias

from games.mahjong.actions import PASS, TAKE, WIN, Action
from games.mahjong.board import Board, Deal, PassedWin, Player
from games.mahjong.errors import IllegalActionError, MalformedError, gettext_noop
from games.mahjong.events import Event, EventKind, event
from games.mahjong.melds import Meld, lay
from games.mahjong.offers import Offers, by_seat, meld_offers, own_kong, turn_offers
from games.mahjong.payouts import kong_payout, points_after, with_piao
from games.mahjong.results import Payout, Result, Showdown, Way
from games.mahjong.rules import Rules
from games.mahjong.tiles import ONE, Tile, distinct, pack
from games.mahjong.wall import Wall
from games.mahjong.window import Window

Stage: TypeAlias = Literal[
    "turn", "discard", "robbed_kong", "kong_blast", "last_tile", "last_tile_blast", "over"
]
"""What everybody can see is going on. A window is named for the way that it could be won."""

_Claimable: TypeAlias = Literal["discard", "robbed_kong", "kong_blast", "last_tile_blast"]


class Hand:
    def __init__(self, rules: Rules, deal: Deal, piao: Sequence[int] = ()) -> None:
        picks = piao or [0] * len(deal.hands)
        players = [Player(seat, picks[seat], pack(tiles)) for seat, tiles in enumerate(deal.hands)]
        self.rules = rules
        self.deal = deal
        self.board = Board(deal.dealer, players, Wall(deal.wall))
        self.stage: Stage = "turn"
        self.active = deal.dealer
        """Whose turn or draw it is, or who gave up the exposed tiles."""
        self.offers: dict[int, Offers] = {}
        """The seats now awaited, each with its legal actions."""
        self.times_asked = [0] * len(players)
        self.actions: list[tuple[int, Action]] = []
        self.events: list[Event] = []
        self.payouts: list[Payout] = []
        self.points = [0] * len(players)
        self.rolls_used = 0
        self.result: Result | None = None
        self._on_answer: Callable[[Player, Action], None]
        self._window: Window | None = None
        self._begin_turn(players[deal.dealer])

    @property
    def paused(self) -> bool:
        return self._window is not None and not self.offers

    @property
    def unanswered(self) -> dict[int, Offers]:
        """`offers`, and with them the claims that are already beaten."""
        return self._window.unanswered() if self._window else self.offers

    def act(self, seat: int, action: Action) -> None:
        """Take an action, and play on to the next decision."""
        self.answer(seat, action)
        self.proceed()

    def answer(self, seat: int, action: Action) -> None:
        """Take an action, but pause before a window closes, as if somebody were still deciding."""
        if action not in self.offers.get(seat, ()):
            message = f"seat {seat} is not offered {action}"
            raise IllegalActionError(message)
        self.actions.append((seat, action))
        self._on_answer(self.board.players[seat], action)

    def proceed(self) -> None:
        """Play on to the next decision, through any pauses."""
        while self._window and not self.offers:
            self.end_pause()

    def end_pause(self) -> None:
        """End one pause. Another may follow at once, as when a claimed dice kong is rolled."""
        if (window := self._window) and not self.offers:
            self._window = None
            self._close_window(window)

    def _ask(self, offers: dict[int, Offers], then: Callable[[Player, Action], None]) -> None:
        self.offers = offers
        self._on_answer = then
        for seat in offers:
            self.times_asked[seat] += 1

    # Turns

    def _draw_after(self, seat: int) -> None:
        board = self.board
        player = board.players[(seat + 1) % len(board.players)]
        if len(board.wall.tiles) > 1:
            self._receive(player, board.wall.draw(), "draw")
            return
        self.stage, self.active = "last_tile", player.seat
        in_turn = [player, *board.others(player.seat)] if board.wall else []
        takers = [taker for taker in in_turn if self.rules.may_take_last_tile(taker)]
        self._offer_last_tile(takers, dealer_if_refused=(takers or [player])[0].seat)

    def _receive(self, player: Player, tile: Tile, kind: EventKind) -> None:
        player.concealed += ONE[tile]
        player.drawn = tile
        player.passed_wins = ()
        self.events.append(event(kind, player.seat, tile))
        self._begin_turn(player)

    def _begin_turn(self, player: Player, *, after_claim: bool = False) -> None:
        self.stage, self.active = "turn", player.seat
        offers = turn_offers(self.rules, self.board, player, after_claim=after_claim)
        self._ask({player.seat: offers}, self._end_turn)

    def _end_turn(self, player: Player, action: Action) -> None:
        drawn, player.drawn = player.drawn, None
        if action.verb == "discard":
            self._expose(player, tile := action.tile)
            self.events.append(event("discard", player.seat, tile))
            self._open_window("discard", player.seat, melds=True)
        elif action.verb == "win":
            self._expose(player, distinct(player.concealed)[-1] if drawn is None else drawn)
            self._win(Showdown("self_draw", {player.seat: self.board.exposed}))
        elif (kong := own_kong(player, action.tile)).kind == "added_kong" and action.verb == "kong":
            self._expose(player, action.tile)
            self.events.append(event("declare_kong", player.seat, action.tile))
            self._open_window("robbed_kong", player.seat, melds=False)
        else:
            self._meld(player, kong, dice=action.verb == "dice_kong")

    def _expose(self, player: Player, tile: Tile) -> None:
        player.concealed -= ONE[tile]
        self.board.exposed = (tile,)

    # Windows

    def _open_window(self, way: _Claimable, giver: int, *, melds: bool) -> None:
        board = self.board
        others = board.others(giver)
        winning_tiles = self._winning_tiles(others, way, giver)
        claims = [(seat, WIN) for seat in winning_tiles] if winning_tiles else []
        if melds:
            for tile in board.exposed if way == "discard" else distinct(pack(board.exposed)):
                claims += meld_offers(self.rules, board, others, tile)
        offers = by_seat(claims, others) if claims else {}
        self._window = Window(way, giver, offers, winning_tiles)
        self.stage, self.active = way, giver
        self._ask(offers, self._hear_claim)

    def _winning_tiles(
        self, players: list[Player], way: Way, payer: int
    ) -> dict[int, tuple[Tile, ...]]:
        board, rules = self.board, self.rules
        wins: dict[int, tuple[Tile, ...]] = {}
        for player in players:
            for tile in board.exposed:
                if not rules.completes(player.concealed + ONE[tile], player.melds):
                    continue
                if objection := rules.objection(board, player, tile, way, payer):
                    self.events.append(Event("denied", player.seat, (tile,), objection=objection))
                else:
                    wins[player.seat] = (*wins.get(player.seat, ()), tile)
        return wins

    def _hear_claim(self, player: Player, action: Action) -> None:
        window = self._window
        assert window
        if action != WIN:
            for tile in window.winning_tiles.get(player.seat, ()):
                player.passed_wins += (PassedWin(tile, window.giver),)
        self.offers = window.answer(player.seat, action)

    def _close_window(self, window: Window) -> None:
        board, claim = self.board, window.strongest
        if claim and claim[1] == WIN:
            self._win(Showdown(window.way, window.wins(), window.giver))
            return
        giver = board.players[window.giver]
        tiles, board.exposed = board.exposed, ()
        if window.way == "robbed_kong":
            giver.concealed += ONE[tiles[0]]
            self._meld(giver, Meld("added_kong", tiles[0]))
        elif claim:
            seat, action = claim
            taken = tiles.index(action.tile)
            giver.river += tiles[:taken] + tiles[taken + 1 :]
            self._claim(board.players[seat], action, giver.seat)
        else:
            giver.river += tiles
            if window.way == "last_tile_blast":
                self._end(Result(next_dealer=giver.seat))
            else:
                self._draw_after(giver.seat)

    # Melds

    def _claim(self, player: Player, action: Action, giver: int) -> None:
        player.concealed += ONE[action.tile]
        if action.verb == "chow":
            self._meld(player, Meld("chow", action.run[0]))
        elif action.verb == "pung":
            self._meld(player, Meld("pung", action.tile))
        else:
            kong = Meld("fed_kong", action.tile)
            self._meld(player, kong, feeder=giver, dice=action.verb == "dice_kong")

    def _meld(
        self, player: Player, meld: Meld, *, feeder: int | None = None, dice: bool = False
    ) -> None:
        player.concealed, player.melds = lay(meld, player.concealed, player.melds)
        player.passed_wins = ()
        self.events.append(event(meld.kind, player.seat, *meld.tiles))
        if not meld.is_kong:
            self._begin_turn(player, after_claim=True)
            return
        self._pay(kong_payout(self.board, player.seat, meld, feeder))
        if dice:
            self._roll(player)
        else:
            self._receive(player, self.board.wall.draw_replacement(), "replacement")

    # Dice kongs

    def _roll(self, player: Player) -> None:
        if self.rolls_used == len(self.deal.dice):
            message = gettext_noop("missing dice: dice kong %(number)s has no roll")
            raise MalformedError(message, number=self.rolls_used + 1)
        roll = self.deal.dice[self.rolls_used]
        self.rolls_used += 1
        player.locked = True
        tiles = self.board.exposed = self.board.wall.turn_up(roll)
        self.events.append(Event("turn_up", player.seat, tiles, roll=roll))
        completes = self.rules.completes
        if not tiles:
            self._draw_after(player.seat)
        elif wins := tuple(t for t in tiles if completes(player.concealed + ONE[t], player.melds)):
            # To the others this looks like the window that follows a pass.
            self.stage, self.active = "kong_blast", player.seat
            self._ask({player.seat: (WIN, PASS)}, partial(self._hear_kong_flower, wins))
        else:
            self._give_up_turned_tiles(player)

    def _hear_kong_flower(self, wins: tuple[Tile, ...], player: Player, action: Action) -> None:
        if action == WIN:
            self._win(Showdown("kong_flower", {player.seat: wins}))
        else:
            self._give_up_turned_tiles(player)

    def _give_up_turned_tiles(self, player: Player) -> None:
        self._open_window("kong_blast", player.seat, melds=self.rules.melds_on_turned_up_tiles)

    # The last tile

    def _offer_last_tile(self, takers: list[Player], dealer_if_refused: int) -> None:
        def hear(player: Player, action: Action) -> None:
            if action == TAKE:
                self._take_last_tile(player)
            else:
                self._offer_last_tile(takers[1:], dealer_if_refused)

        if takers:
            self._ask({takers[0].seat: (TAKE, PASS)}, hear)
        else:
            self._end(Result(next_dealer=dealer_if_refused))

    def _take_last_tile(self, player: Player) -> None:
        tile = self.board.wall.draw()
        self.board.exposed = (tile,)
        self.events.append(event("take", player.seat, tile))
        if self.rules.completes(player.concealed + ONE[tile], player.melds):
            self._win(Showdown("last_tile", {player.seat: (tile,)}))
        else:
            self._open_window("last_tile_blast", player.seat, melds=False)

    # The end

    def _win(self, showdown: Showdown) -> None:
        score = with_piao(self.board, self.rules.score(self.board, showdown))
        self._pay(Payout(score.payments))
        winner, *others = showdown.tiles
        self._end(Result(self.active if others else winner, showdown, score))

    def _pay(self, payout: Payout) -> None:
        self.payouts.append(payout)
        self.points = points_after(payout, self.points)

    def _end(self, result: Result) -> None:
        self.stage = "over"
        self.offers = {}
        del self._on_answer  # it refers to this hand, which can now be freed as soon as dropped
        self.result = result
