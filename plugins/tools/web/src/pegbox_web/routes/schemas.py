"""The bodies of requests and responses, which also make the OpenAPI document."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from pegbox_web.storage.chair import LONGEST_NAME
from pegbox_web.storage.entry import SeatChange, UndoEnd, UndoKind

Value = bool | int | float | str
Step = Annotated[StrictInt, Field(description="The number of steps so far")]
_KEY = "Random, and kept secret: the same request with the same key gets the same answer"
Key = Annotated[str, Field(min_length=1, max_length=200, description=_KEY)]
LongKey = Annotated[str, Field(min_length=16, max_length=200, description=_KEY)]
Teams = Annotated[list[int], Field(description="For each seat, a number that partners share")]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewMatch(_Request):
    game: str
    options: dict[str, Any] = {}
    players: list[str] = Field(description='For each seat, "human" or the name of a bot')
    names: list[Annotated[str, Field(max_length=LONGEST_NAME)]] = []
    seconds: float | None = Field(None, gt=0, description="The bots' thinking time for a move")
    key: LongKey | None = None


class Invite(_Request):
    invite: str
    key: Key | None = None


class HandOver(_Request):
    player: str = Field(description='"human" for a new invite, or the name of a bot')
    key: Key | None = None


class Move(_Request):
    move: str
    step: Step


class Undo(_Request):
    step: Step
    agree: StrictBool = Field(False, description="Only answer a request, and never make one")


class Link(_Request):
    text: str = Field(max_length=300, pattern=r"^[ -~]+$")


class Problem(BaseModel):
    detail: str


class Option(BaseModel):
    name: str
    default: Value
    help: str
    choices: list[Value]
    minimum: float | None
    maximum: float | None


class Game(BaseModel):
    id: str
    title: str
    summary: str
    options: list[Option]
    lessons: bool = Field(description="Whether it has lessons")


class GameInFull(Game):
    seats: list[str]
    colours: list[str]
    teams: Teams
    values: dict[str, Value] = Field(description="The options in force")
    bots: dict[str, str] = Field(description="The summaries of the bots to offer as opponents")
    page: str = Field(description="The rules page as HTML")
    scene: dict[str, Any] = Field(description="A sample position")
    drawing: dict[str, Any] = Field(description="The sample, drawn with its board")


class Format(BaseModel):
    name: str
    games: list[str] = Field(description="The games that it can hold; none for every game")


class Server(BaseModel):
    bots: dict[str, str] = Field(description="Each bot's summary, by its name")
    formats: list[Format]
    lan: str | None = Field(description="The page's address for other devices, if it has one")
    public: str | None = Field(description="The page's address under --public-url")


class Started(BaseModel):
    id: str
    invites: list[str] = Field(description="One for each human seat, in order")


class Opened(Started):
    dropped: list[str] = Field(description="What the file held and the match does not")


class Invited(BaseModel):
    id: str
    seat: int
    name: str


class Joined(BaseModel):
    seat: int
    token: str
    id: str = Field(description="The match, or the newest of its rematches")


class Rights(BaseModel):
    human: bool
    bot: bool
    wait: int | None = Field(description="Seconds until its player has been away long enough")


class HandedOver(BaseModel):
    invite: str | None = Field(description="None if a bot has the seat")


class Rematch(BaseModel):
    id: str
    seat: int


class Hint(BaseModel):
    move: str


class GraphPoint(BaseModel):
    step: int
    chances: list[float | None] = Field(description="For each seat, a value from 0 to 1")


class Signs(BaseModel):
    cells: list[str] = Field(description="The cells that the move visits, in order")
    travels: bool = Field(description="Whether a piece goes from the first of them to the last")
    names: list[str] = Field(description="The cards, dice and pieces in hand that it needs")
    button: str | None = Field(description="The renderer's words for it")


class TurningPoint(BaseModel):
    step: int = Field(description="The number of steps before the move")
    position: int = Field(description="The step at which it was chosen: less if it was sealed")
    seat: int
    move: str
    value: float
    best: str
    best_value: float
    loss: float
    line: list[str] = Field(description="The steps that the bot expects, from the best move on")
    written: dict[str, str] = Field(description="Both moves as people read them")
    signs: dict[str, Signs] = Field(description="What shows both moves on the board")


class Review(BaseModel):
    """The object of `pegbox review --json` without its `moves`, and what a page needs beside it."""

    game: str
    options: dict[str, Value]
    seats: list[str]
    teams: Teams
    steps: int
    outcome: dict[str, Any]
    payoff_range: tuple[float, float] | None = Field(description="What 0 and 1 stand for")
    duel: bool = Field(description="Whether there are two sides, whose values add up to 1")
    graph: list[GraphPoint]
    skipped: int = Field(description="The moves that there was no time to judge")
    turning_points: list[TurningPoint]


class ReviewEvent(BaseModel):
    """It has one of these keys."""

    progress: float | None = Field(None, description="The share done; null while it has to wait")
    review: Review | None = None
    detail: str | None = Field(None, description="Why there will be no review")


class Player(BaseModel):
    player: str
    name: str
    joined: bool


class LivePlayer(Player):
    present: bool = Field(description="Whether the seat has an event stream open")


class _Stored(BaseModel):
    id: str
    study: bool = Field(description="Whether it is an opened record of a finished game")
    rematch: str | None
    earlier: list[str] = Field(description="The matches that it is a rematch of, newest first")


class Summary(_Stored):
    game: str
    seats: list[str]
    players: list[Player]
    step: int
    turn: int | None
    outcome: dict[str, Any] | None
    movers: list[int] = Field(description="All seats that may move")
    updated: float = Field(description="Seconds since 1970")
    damaged: bool = Field(description="If so, it is otherwise blank, and can only be removed")


class View(_Stored):
    """The object of `pegbox show --json`, and what a page needs beside it."""

    game: str
    options: dict[str, Value]
    seats: list[str]
    seat: int | None
    turn: int | None
    step: int
    legal: list[str]
    pieces: dict[str, str]
    history: list[dict[str, Any]]
    outcome: dict[str, Any] | None
    movers: list[int] = Field([], description="With sealed moves: all seats that may move")
    sealed: list[dict[str, Any]] = Field([], description="The moves that wait for the others'")
    written: dict[str, str] = Field({}, description="The legal moves in the game's own notation")
    as_setup: str | None = Field(None, description="The position in the game's own notation")
    keeps_secrets: bool = False
    revision: int = Field(description="Grows with every change but one of presence")
    players: list[LivePlayer]
    displaced: bool = Field(description="Whether the token's seat has been handed over")
    resigned: int | None
    colours: list[str]
    teams: Teams
    secrets: bool
    scene: dict[str, Any]
    drawing: dict[str, Any] = Field(description="The scene, drawn without its board")
    moves: dict[str, tuple[str | None, str | None]] = Field(description="Source and target")
    hops: dict[str, dict[str, list[str]]] = Field(description="By piece and cell: the next hops")
    forms: list[str] = Field(description="How the kinds of legal move are written")
    choices: dict[str, list[str]] = Field({}, description="By move: the words of its choices")
    sets: dict[str, list[str]] = Field({}, description="By move: its targets, if they are several")
    pictures: dict[str, dict[str, str]] = Field(
        {}, description="By word: its piece's words and svg"
    )
    chosen: dict[str, Any] = Field({}, description="The viewer's sealed move: text, cells, names")
    undo: list[int] = Field(description="The seat that asks to undo, then those that agree")
    undo_kind: UndoKind | None
    undo_end: UndoEnd | None
    seat_change: SeatChange | None
    notice: str | None
    remarks: list[str] = Field(description="What an opened record says about this step")
