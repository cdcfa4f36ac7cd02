// The page of one lesson. Colours, pictures and a pointing hand say all that its words say.

import { askOnce } from "../api.js";
import { confetti } from "../board/confetti.js";
import { palette, seatIcon } from "../board/looks.js";
import { prefersStillness } from "../board/motion.js";
import { button, html, icon, put } from "../dom.js";
import { quickStart } from "../lobby/start.js";
import { action } from "../match/action.js";
import { Announcer } from "../match/announcer.js";
import { news } from "../match/news.js";
import { Stage } from "../match/stage.js";
import { message, say } from "../message.js";
import { speak } from "../sound.js";
import { sentence } from "../words.js";
import { Attempt } from "./attempt.js";
import { Hand } from "./hand.js";
import { finish, lessonLink, lessonsOf, lessonsPath } from "./progress.js";

const STUCK_AFTER = 8000;
const MISS_LASTS = 2400;

export async function lessonPage(ended, id, number) {
  const game = await askOnce(`games/${id}`);
  const lessons = await lessonsOf(game.id);
  const lesson = number ? lessons[number - 1] : (lessons.find(({ isDone }) => !isDone) ?? lessons[0]);
  if (!lesson) throw new Error("there is no such lesson");
  if (!number) return location.replace(lessonLink(game.id, lesson.number));
  const page = new LessonPage(game, lessons, lesson, ended);
  await page.begin();
  return page.element;
}

class LessonPage {
  #game;
  #lessons;
  #lesson;
  #look;
  #attempt;
  #stage = null;
  #timer;
  #needsHelp = false;
  #hand = new Hand();
  #announcer = new Announcer();
  #prompt = html("div", { class: "prompt", onclick: () => speak(this.#prompt.textContent) });
  #path = html("ol", { class: "lesson-path" });
  #news = html("p", { class: "news" });
  #badge = html("div", { class: "verdict" });
  #tools = html("div", { class: "tools" });
  #table = html("div", { class: "table" });
  #again = action("again", "Start again", () => this.#attempt.restart());
  #showMe = action("finger", "Show me", () => this.#demonstrate());
  element = html("div", { class: "match lesson" }, this.#table, this.#hand.element, this.#announcer.element);

  constructor(game, lessons, lesson, ended) {
    [this.#game, this.#lessons, this.#lesson] = [game, lessons, lesson];
    this.#attempt = new Attempt(`${lessonsPath(game.id)}/${lesson.number}`, ended, {
      show: (view, follows) => this.#show(view, follows),
      settle: () => this.#settle(),
    });
    ended.addEventListener("abort", () => this.#stopHelping());
  }

  get #isLast() {
    return this.#lesson === this.#lessons.at(-1);
  }

  begin = () => this.#attempt.restart();

  /** The first view tells the colours, which a lesson's own options may have changed. */
  #lay({ colours }) {
    this.#look = palette(colours);
    const stage = (this.#stage = new Stage(this.#attempt, this.#look, (words, tone) => this.#say(words, tone)));
    const home = html("a", { class: "button quiet home", href: "#/learn", "aria-label": "All lessons" }, icon("home"));
    const status = html("div", { class: "status paper" }, html("h1", {}, `Learn ${this.#game.title}`), this.#prompt, home);
    const bar = html("div", { class: "bar" }, this.#news, put(message), stage.buttons);
    stage.element.append(this.#badge);
    const path = html("nav", { "aria-label": "Lessons" }, this.#path);
    put(this.#table, html("div", { class: "sight" }, status, stage.element, bar, path, this.#tools));
  }

  #show(view, follows) {
    if (!this.#stage) this.#lay(view);
    this.#stopHelping();
    if (this.element.isConnected) say(""); // earlier, it would take the message out of the bar
    const duration = this.#stage.show(view, follows);
    this.#table.style.setProperty("--shape", view.drawing.board.width / view.drawing.board.height);
    const told = this.#attempt.hasBegun && news(view, view.seat);
    put(this.#news, told && [icon(told.picture), told.words]);
    this.element.dataset.state = "waiting";
    return duration;
  }

  /** The pieces have come to rest: say how the attempt stands, and offer what comes next. */
  #settle() {
    const { verdict, latest: view } = this.#attempt;
    const { title, say: task, praise } = this.#lesson;
    const [mood, picture, headline, detail] = {
      open: ["yours", null, title, task],
      achieved: ["won", "star", "Well done!", praise],
      missed: ["lost", "again", "Try again", task],
    }[verdict];
    if (verdict === "achieved") this.#celebrate();
    put(this.#prompt, picture ? icon(picture) : seatIcon(this.#look, view, view.seat), html("p", {}, html("strong", {}, headline), " ", detail));
    put(this.#badge, picture && icon(picture));
    put(this.#path, this.#lessons.map((each) => this.#milestone(each)));
    this.#offerTools(verdict === "achieved");
    Object.assign(this.element.dataset, { state: verdict, mood });
    this.#announce({ mood, headline, detail: verdict === "missed" ? "" : detail });

    if (verdict === "missed") {
      this.#needsHelp = true;
      this.#timer = setTimeout(() => this.#attempt.restart().catch((error) => say(sentence(error.message))), MISS_LASTS);
    } else if (verdict === "open" && this.#needsHelp) this.#help();
    else this.#timer = setTimeout(() => this.#help(), STUCK_AFTER);
  }

  /** The lesson's words take the place of the game's own prompt. */
  #announce(standing) {
    const { latest: view, hasBegun: follows } = this.#attempt;
    const scene = { ...view.scene, prompt: `${sentence(standing.headline)} ${standing.detail}` };
    this.#announcer.tell({ ...view, scene }, { follows, aid: true, standing, news: this.#news.textContent });
  }

  #celebrate() {
    finish(this.#game.id, this.#lesson.title);
    [this.#lesson.isDone, this.#needsHelp] = [true, false];
    // Falling buttons hide what a move has done, so they are kept for the end.
    if (this.#isLast && !prefersStillness()) this.element.append(confetti(this.#look));
  }

  #milestone({ number, title, isDone }) {
    const current = number === this.#lesson.number && "step";
    const label = `Lesson ${number}: ${title}${isDone ? ", done" : ""}`;
    const link = { href: lessonLink(this.#game.id, number), class: isDone && "done", "aria-label": label, "aria-current": current };
    return html("li", {}, html("a", link, isDone ? icon("star") : number));
  }

  #offerTools(isAchieved) {
    if (this.#tools.firstChild && this.#tools.contains(this.#showMe) !== isAchieved) return;
    const hadFocus = this.#tools.contains(document.activeElement);
    put(this.#tools, this.#again, isAchieved ? this.#onward() : this.#showMe);
    if (isAchieved) this.#tools.lastChild.focus({ preventScroll: true });
    else if (hadFocus) this.#stage.focus();
  }

  /** The way to the next lesson, and after the last to a real game. */
  #onward() {
    const [{ id }, { number }] = [this.#game, this.#lesson];
    const go = async () => (this.#isLast ? quickStart(this.#game) : location.assign(lessonLink(id, number + 1)));
    const onclick = () => go().catch((error) => say(sentence(error.message)));
    const inside = this.#isLast ? [icon("play"), "Play a game", icon("bot")] : ["Next", icon("onward")];
    return button({ class: "onward", onclick }, inside);
  }

  #say(words, tone) {
    say(words, tone);
    if (words && !tone) this.#help(); // a refusal
  }

  async #demonstrate() {
    if (!this.#attempt.hint) await this.#attempt.restart();
    this.#stage.hint(this.#attempt.hint);
    this.#help();
  }

  #help() {
    this.#needsHelp ||= this.#attempt.verdict === "open";
    this.#hand.point(() => this.#nextToTap());
  }

  #stopHelping() {
    clearTimeout(this.#timer);
    this.#hand.hide();
  }

  #nextToTap() {
    const { verdict, hint } = this.#attempt;
    if (verdict === "achieved") return this.#tools.lastChild;
    if (verdict !== "open") return null;
    return hint ? this.#stage.nextToTap(hint) : this.#again;
  }
}
