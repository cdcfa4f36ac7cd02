"""The bodies of requests and responses, which also make the OpenAPI document."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from pegbox_web.storage.entry import LONGEST_NAME

Value = bool | int | float | str
Step = Annotated[StrictInt, Field(description="The number of steps so far")]
Teams = Annotated[list[int], Field(description="For each seat, a number that partners share")]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewMatch(_Request):
    game: str
    options: dict[str, Any] = {}
    players: list[str] = Field(description='For each seat, "human" or the name of a bot')
    names: list[Annotated[str, Field(max_length=LONGEST_NAME)]] = []
    seconds: float | None = Field(None, gt=0, description="The bots' thinking time for a move")


class Invite(_Request):
    invite: str


class Move(_Request):
    move: str
    step: Step


class Undo(_Request):
    step: Step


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
    page: str = Field(description="The rules page as HTML")
    scene: dict[str, Any] = Field(description="A sample position")
    drawing: dict[str, Any] = Field(description="The sample, drawn with its board")


class Format(BaseModel):
    name: str
    games: list[str] = Field(description="The games that it can hold; none for every game")


class Server(BaseModel):
    bots: dict[str, str] = Field(description="Each bot's summary, by its name")
    formats: list[Format]
    lan: str | None = Field(description="The page's address for other devices, under --lan")


class Started(BaseModel):
    id: str
    invites: list[str] = Field(description="One for each human seat, in order")


class Opened(Started):
    dropped: list[str] = Field(description="What the file held and the match does not")


class Joined(BaseModel):
    seat: int
    token: str


class Rematch(BaseModel):
    id: str
    seat: int


class Hint(BaseModel):
    move: str


class Player(BaseModel):
    player: str
    name: str
    joined: bool


class Summary(BaseModel):
    id: str
    game: str
    seats: list[str]
    players: list[Player]
    step: int
    turn: int | None
    outcome: dict[str, Any] | None
    updated: float = Field(description="Seconds since 1970")


class View(BaseModel):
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
    id: str
    revision: int = Field(description="Grows with every change")
    players: list[Player]
    colours: list[str]
    teams: Teams
    secrets: bool
    scene: dict[str, Any]
    drawing: dict[str, Any] = Field(description="The scene, drawn without its board")
    moves: dict[str, tuple[str | None, str | None]] = Field(description="Source and target")
    hops: dict[str, dict[str, list[str]]] = Field(description="By piece and cell: the next hops")
    forms: list[str] = Field(description="How the kinds of legal move are written")
    undo: list[int] = Field(description="The seat that asks to undo, then those that agree")
    rematch: str | None
    notice: str | None
    remarks: list[str] = Field(description="What an opened record says about this step")
