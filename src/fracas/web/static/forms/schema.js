// Reading a model's JSON Schema. Fracas's own keywords come from engine/models/forms.py.

/**
 * It holds if one of these fields has one of its words; or, with no words, any value.
 * @typedef {Record<string, readonly string[]>} Condition
 */

/**
 * Where some of a field's choices come from.
 * @typedef {object} Source
 * @property {string} [list] The name of a list that the server sends.
 * @property {readonly string[]} [words]
 * @property {string} [names_in] The nearest table of this key, whose names are offered.
 * @property {Condition} [when]
 * @property {string} [under] It counts only for the entry of this name.
 */

/**
 * @typedef {object} Schema
 * @property {string} [type]
 * @property {string} [title]
 * @property {string} [label] It stands over `title`.
 * @property {string} [description]
 * @property {unknown} [default]
 * @property {number} [minimum]
 * @property {readonly (string | number)[]} [enum] All that it may be.
 * @property {readonly string[]} [words] What is offered, though it may be any text.
 * @property {readonly Source[]} [picks] The same, from several sources.
 * @property {boolean} [closed] Nothing but what is offered will do.
 * @property {Record<string, string>} [means] A few words on each choice.
 * @property {readonly string[]} [ends_in] It is a phrase of choices, with one of these last.
 * @property {Condition} [only_with] Otherwise it is not on the form.
 * @property {Condition} [folded_unless] Otherwise it is under More.
 * @property {readonly string[]} [omits] Fields that its entries have no use for.
 * @property {boolean} [by_track] It is dice; or, where there are several healths, dice for each.
 * @property {boolean} [stays] Emptied, it keeps its key, which is the name of an entry.
 * @property {boolean} [stated] It is a ruling for a number that the game states.
 * @property {boolean} [lines] It is text of several lines.
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {readonly string[]} [required]
 * @property {Schema | boolean} [additionalProperties]
 * @property {Schema} [propertyNames]
 * @property {readonly string[]} [beside] Keys at the same spot that another form shows.
 * @property {boolean} [partial] Another form shows all other keys.
 * @property {string} [$ref]
 * @property {Schema[]} [anyOf]
 * @property {Record<string, Schema>} [$defs]
 */

/**
 * A schema within another, with references followed, and "this or nothing" as "this".
 * @type {(outer: Schema, schema?: Schema | boolean) => Schema}
 */
export function within(outer, schema) {
  const { $defs } = outer;
  const { $ref, anyOf, ...own } = typeof schema === "object" ? schema : {};
  if ($ref) {
    // A class's name and docstring are for programmers.
    const meant = within(outer, $defs?.[$ref.split("/").pop() ?? ""]);
    return { ...meant, title: undefined, description: undefined, ...own };
  }
  const option = anyOf?.find(({ type }) => type !== "null");
  return { $defs, ...(option && within(outer, option)), ...own };
}
