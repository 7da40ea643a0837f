// What has been chosen so far for an action, or to go with an answer.

export class Plan {
  action = "";
  /**
   * Further cells of the grid, which are joined to the `action`.
   * @type {string[]}
   */
  joined = [];
  /**
   * Their ids, which outlast a new name.
   * @type {string[]}
   */
  targets = [];
  place = "";
  /** Whether the board picked the way to move, and so may pick another for another place. */
  guessed = false;
  /**
   * What each field holds. One that is hidden keeps its value, in case it comes back.
   * @type {Record<string, string>}
   */
  settings = {};
  /**
   * The fields that are typed into, for a word that their picker does not offer.
   * @type {Set<string>}
   */
  typed = new Set();
  /** Whether a cell that is picked is added to those before it. */
  joining = false;
  /** Whether the box for a name to save the action under is open, and what it holds. */
  naming = false;
  name = "";
  /**
   * The search for the best attack, while it is on.
   * @type {AbortController | null}
   */
  search = null;
  /** Counts the times that "Something else" has been asked for by its key. */
  others = 0;

  /** Whether there is anything in it to lose. */
  get begun() {
    return Boolean(this.action) || Object.keys(this.givenSettings).length > 0;
  }

  get givenSettings() {
    const trimmed = Object.entries(this.settings).map(([name, value]) => [name, value.trim()]);
    return /** @type {Record<string, string>} */ (
      Object.fromEntries(trimmed.filter(([, value]) => value))
    );
  }

  /** A choice that is made meanwhile must not be overwritten by its late reply. */
  stopSearch() {
    this.search?.abort();
    this.search = null;
  }
}
