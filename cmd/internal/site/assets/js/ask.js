// Plays the reader's own question in a scene, without leaving the page.
//
// The address holds each scene's question and replies, as in ?call=6*7 or
// ?delegate=12/&delegate=4. The page always shows what the address says, so
// reloading, going back and switching language all keep the answer.

/** A scene that takes questions. */
class AskableScene {
  /** @param {HTMLElement} scene */
  constructor(scene) {
    this.scene = scene;
    this.name = scene.dataset.scene ?? "";
    this.form = /** @type {HTMLFormElement} */ (findOne(scene, "form.ask"));
    this.input = /** @type {HTMLInputElement} */ (findOne(this.form, "[name=question]"));
    this.recorded = /** @type {HTMLElement} */ (scene.cloneNode(true));
    /** What is on show, as JSON: the question and then its replies. [] is the recording. */
    this.shown = "[]";
    this.busy = false;

    scene.addEventListener("submit", (event) => {
      event.preventDefault();
      if (event.target instanceof HTMLFormElement) this.submit(new FormData(event.target));
    });
  }

  /** Returns the question and replies that the address holds for this scene. */
  wanted() {
    return new URLSearchParams(location.search).getAll(this.name);
  }

  /** @param {FormData} fields */
  async submit(fields) {
    const address = new URL(location.href);
    address.hash = this.scene.id;
    address.searchParams.delete(this.name);
    for (const text of [...fields.getAll("question"), ...fields.getAll("reply")]) {
      address.searchParams.append(this.name, String(text));
    }
    if (address.href !== location.href) history.pushState(null, "", address);
    this.shown = ""; // Asking the same question again plays it again.
    await this.update();
    const answer = findOne(this.scene, ".answer");
    answer.scrollIntoView({ block: "nearest" });
    findAll(answer, "input[name=reply]:not([type=hidden])")[0]?.focus();
  }

  /** Makes the scene agree with the address. It plays one question at a time, and ends on the latest. */
  async update() {
    if (this.busy) return;
    this.busy = true;
    while (this.shown !== JSON.stringify(this.wanted())) {
      this.form.ariaBusy = "true";
      const texts = this.wanted();
      const result = await this.play(texts);
      const isLatest = JSON.stringify(texts) === JSON.stringify(this.wanted());
      if (!isLatest) continue;
      this.show(result);
      this.shown = JSON.stringify(texts);
      this.form.ariaBusy = "false";
    }
    this.form.ariaBusy &&= "false";
    this.busy = false;
  }

  /**
   * Returns the scene as it is for a question and its replies, or else why it could not be played.
   * @param {string[]} texts
   * @returns {Promise<HTMLElement | string>}
   */
  async play(texts) {
    if (texts.length === 0) return /** @type {HTMLElement} */ (this.recorded.cloneNode(true));
    const body = new URLSearchParams({ question: texts[0] });
    for (const reply of texts.slice(1)) body.append("reply", reply);
    for (const field of this.form.querySelectorAll("input")) {
      if (field.type === "hidden") body.append(field.name, field.value);
    }
    try {
      const response = await fetch(this.form.action, { method: "POST", body });
      const text = await response.text();
      if (!response.ok) return text;
      // The server has escaped the question and every reply.
      const played = findOne(new DOMParser().parseFromString(text, "text/html"), ".scene");
      findOne(played, ".play").classList.add("fresh");
      addCopyButtons(played);
      return played;
    } catch {
      return this.form.dataset.offline ?? "";
    }
  }

  /** @param {HTMLElement | string} result */
  show(result) {
    const answer = findOne(this.scene, ".answer");
    if (typeof result === "string") {
      answer.replaceChildren(create("div", "error", result));
      return;
    }
    answer.replaceChildren(...findOne(result, ".answer").childNodes);
    for (const selector of [".command", ".play"]) {
      findOne(this.scene, selector).replaceWith(findOne(result, selector));
    }
    // Leave the box alone if the reader is already typing the next question.
    if (document.activeElement !== this.input) {
      this.input.value = findOne(result, "[name=question]").getAttribute("value") ?? "";
    }
    startViewer(findOne(this.scene, ".play"));
    fitTables();
  }
}

const askableScenes = findAll(document, ".scene:has(> form.ask)").map(
  (scene) => new AskableScene(scene),
);

/** Plays the questions in the address one after another, to stay within the server's limit. */
async function playAddress() {
  for (const scene of askableScenes) await scene.update();
}

addEventListener("popstate", () => {
  findAll(document, ".ask input:focus")[0]?.blur(); // so that the box gets its earlier question back
  playAddress();
});
playAddress();
